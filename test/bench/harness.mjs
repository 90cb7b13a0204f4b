import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const projectRoot = join(import.meta.dirname, '../..');
export const settings = { runs: 7, only: /(?:)/ };

/** A folder that is removed when the benchmark ends. It is every child's HOME. */
export const scratch = mkdtempSync(join(tmpdir(), 'ship-gate-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
writeFileSync(
  join(scratch, '.gitconfig'),
  '[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
);

/** Nothing else is passed on: NODE_EXTRA_CA_CERTS alone adds tens of milliseconds to Node's start. */
export const environment = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: '1' };

export const node = (...args) => [process.execPath, ...args];
export const shipGate = (...args) => node(join(projectRoot, 'dist/cli/ship-gate.cjs'), ...args);
export const git = (cwd, ...args) => run({ command: ['git', ...args], cwd }).stdout.trim();

/** Whether `--only` lets this case run. Ask before any slow set-up. */
export const isWanted = (title) => settings.only.test(title);

/**
 * Times commands against the first of them, prints a table, and returns each one's figures by name.
 *
 * A contender is an argument array, or `{ command, cwd, env, input, exitCode, before }`, where
 * `before` runs untimed ahead of each run. `shared` holds the same keys for all, and `runs`.
 */
export function compare(title, contenders, { runs = settings.runs, ...shared } = {}) {
  if (!isWanted(title)) return undefined;
  const rows = Object.entries(contenders).map(([name, contender]) => {
    const how = { ...shared, ...(Array.isArray(contender) ? { command: contender } : contender) };
    return { name, how, times: [], ...warmUp(how) };
  });
  // In turns, so that a change in the machine's load falls on all alike.
  for (let round = 0; round < runs; round++) {
    for (const row of rows) row.times.push(run(row.how).ms);
  }
  const figures = rows.map(({ name, times, stdout, peakMb }) => {
    const sorted = times.toSorted((a, b) => a - b);
    const ms = (sorted[(runs - 1) >> 1] + sorted[runs >> 1]) / 2;
    return { name, ms, fastest: sorted[0], slowest: sorted.at(-1), peakMb, stdout };
  });
  print(title, figures);
  return Object.fromEntries(figures.map((row) => [row.name, row]));
}

/** Runs one contender once, and throws unless it ends as expected. */
export function run({ command: [program, ...args], cwd, env, input, exitCode = 0, before }) {
  before?.();
  const options = {
    cwd,
    input,
    env: { ...environment, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  };
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  const ms = performance.now() - started;
  if (status === exitCode) return { ms, stdout };
  throw new Error(
    `${program} ${args.join(' ')} ended with ${status}:\n${error ?? stdout + stderr}`,
  );
}

/** Fills the disk cache, and takes the peak memory of the largest Node process, threads included. */
function warmUp(how) {
  const file = join(scratch, 'peak-memory');
  const preload = `--require ${JSON.stringify(join(import.meta.dirname, 'peak-memory.cjs'))}`;
  rmSync(file, { force: true });
  const { stdout } = run({
    ...how,
    env: { ...how.env, NODE_OPTIONS: preload, PEAK_MEMORY_FILE: file },
  });
  const kilobytes = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : undefined;
  return { stdout, peakMb: kilobytes && (Math.max(...kilobytes) * 1024) / 1e6 };
}

function print(title, figures) {
  const [first] = figures;
  const whole = (number) => Math.round(number).toLocaleString('en');
  const table = [
    ['', 'median', 'range', 'speed-up', 'difference', 'peak memory'],
    ...figures.map((row) => [
      row.name,
      `${whole(row.ms)} ms`,
      `${whole(row.fastest)} to ${whole(row.slowest)}`,
      row === first ? '' : `${(first.ms / row.ms).toFixed(2)}x`,
      row === first ? '' : `${row.ms < first.ms ? '' : '+'}${whole(row.ms - first.ms)} ms`,
      row.peakMb ? `${whole(row.peakMb)} MB` : '',
    ]),
  ];
  const width = (column) => Math.max(...table.map((cells) => cells[column].length));
  const pad = (cell, column) =>
    column ? cell.padStart(width(column)) : cell.padEnd(width(column));
  console.log(`\n${title}`);
  for (const cells of table) console.log(`  ${cells.map(pad).join('   ')}`.trimEnd());
}

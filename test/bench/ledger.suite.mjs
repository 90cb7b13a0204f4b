import { hash } from 'node:crypto';
import { mkdtempSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, git, isWanted, node, projectRoot, run, shipGate } from './harness.mjs';
import { commitAll } from './trees.mjs';

const TITLE = 'An idle tick';
const ENTRIES = 10_000;

export default function ledgerSuite({ folder }) {
  if (!isWanted(TITLE)) return;
  const short = waitingRun(folder);
  const long = waitingRun(folder);
  const megabytes = lengthen(join(long, '.git/ship-gate/runs/1.jsonl')) / 1e6;
  const command = shipGate('supervise', 'tick');
  const figures = compare(TITLE, {
    'node -e 0': node('-e', '0'),
    'one round': { command, cwd: short },
    [`${ENTRIES.toLocaleString('en')} entries, ${megabytes.toFixed(1)} MB`]: { command, cwd: long },
  });
  if (Object.values(figures).some(({ stdout }) => stdout)) throw new Error('A tick was not idle.');
}

/** A real run after its first round, with the next review a day away. */
function waitingRun(folder) {
  const cwd = mkdtempSync(join(folder, 'run-'));
  const agent = {
    command: node(join(projectRoot, 'fixtures/counting-agent.mjs'), '.git/received'),
  };
  const write = (name, value) => writeFileSync(join(cwd, name), JSON.stringify(value));
  write('.ship-gate.yaml', { agents: { worker: agent, judge: agent } });
  write('RUN.yaml', {
    goal: 'Count.',
    success_criteria: [{ id: 'counted', description: 'There is a count.', check: 'false' }],
    worker: 'worker',
    supervisor: 'judge',
    every: '24h',
  });
  git(cwd, 'init', '--quiet');
  commitAll(cwd);
  for (const args of [['start', 'RUN.yaml'], ['tick'], ['tick'], ['tick']]) {
    run({ command: shipGate('supervise', ...args), cwd });
  }
  return cwd;
}

/** Repeats the ledger's one round, prompt and all, and gives the new size. */
function lengthen(file) {
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  const [start, ...round] = lines.map((line) => JSON.parse(line).entry);
  const rounds = Array(ENTRIES / round.length).fill(round);
  let previous = '';
  const chained = [start, ...rounds.flat()].map((entry) => {
    previous = hash('sha256', previous + JSON.stringify(entry));
    return `${JSON.stringify({ hash: previous, entry })}\n`;
  });
  writeFileSync(file, chained.join(''));
  return statSync(file).size;
}

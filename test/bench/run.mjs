// Runs each `NAME.suite.mjs` in this folder. A suite's default export is called with the options.
import { mkdirSync, readdirSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { git, scratch, settings } from './harness.mjs';

const SUFFIX = '.suite.mjs';
const suites = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const USAGE = `Usage: npm run bench -- [SUITE...] [options]

Suites: ${suites.join(', ')} (default: all)

  --baseline COMMAND  a shell command to compare the fingerprint with; it runs in each tree
  --against FILE      another build's dist/cli/ship-gate.cjs, to compare rounds with
  --tree FOLDER       also measure this repository; may be repeated
  --keep FOLDER       generate trees here, and use them again next time
  --only PATTERN      measure only the cases whose title matches
  --runs N            timed runs of each command (default: 7)`;

const { values, positionals } = parseArguments();
// npm runs scripts in the package's folder, wherever it was started.
const fromUser = (path) => resolve(process.env.INIT_CWD ?? '.', path);
const folder = values.keep ? fromUser(values.keep) : join(scratch, 'trees');
mkdirSync(folder, { recursive: true });

const load = () => `load average ${loadavg()[0].toFixed(1)}`;
const machine = `${cpus().length} × ${cpus()[0]?.model}`;
console.log(`${machine}, Node ${process.version}, ${git('.', '--version')}, ${load()}`);
console.log(`Medians of ${settings.runs} whole-process runs, taken in turns after a warm-up.`);
for (const name of positionals.length > 0 ? positionals : suites) {
  const { default: suite } = await import(`./${name}${SUFFIX}`);
  await suite({
    folder,
    baseline: values.baseline,
    against: values.against && fromUser(values.against),
    trees: values.tree.map(fromUser),
  });
}
console.log(`\nDone, ${load()}.`);

function parseArguments() {
  try {
    const parsed = parseArgs({
      allowPositionals: true,
      options: {
        baseline: { type: 'string' },
        against: { type: 'string' },
        tree: { type: 'string', multiple: true, default: [] },
        keep: { type: 'string' },
        only: { type: 'string', default: '' },
        runs: { type: 'string', default: '7' },
      },
    });
    const unknown = parsed.positionals.find((name) => !suites.includes(name));
    if (unknown) throw new Error(`There is no suite named ${unknown}.`);
    if (!/^[1-9]\d*$/.test(parsed.values.runs)) throw new Error('--runs takes a whole number.');
    Object.assign(settings, {
      runs: Number(parsed.values.runs),
      only: new RegExp(parsed.values.only),
    });
    return parsed;
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

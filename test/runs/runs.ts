import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { runToEnd, startSupervised, tick } from '../../packages/loop/src/index.ts';
import { setUpOnce } from '../helpers/environment.ts';
import { shipGateBin } from '../helpers/repository.ts';
import { createProject, createReviewer } from '../helpers/reviews.ts';

export const HOUR = 3_600_000;

/** A project with three scripted command agents: `worker`, `supervisor`, and the usual reviewer. */
export function createTeam({ files = {}, config = {}, ...options } = {}) {
  const worker = createReviewer();
  const supervisor = createReviewer();
  const agents = {
    worker: { command: worker.command },
    supervisor: { command: supervisor.command },
  };
  return {
    ...createProject({ files, config: { agents, ...config }, ...options }),
    worker,
    supervisor,
  };
}

/** A team whose PLAN.md is approved. `inspections` are the reviewer's calls after that. */
export const createPlanned = setUpOnce((options) => {
  const team = createTeam(options);
  team.write({ 'PLAN.md': '# Plan\n\nMake app.js say two.\n' });
  expect(team.shipGate('plan').exitCode).toBe(0);
  return { ...team, inspections: () => team.reviewer.calls.slice(1) };
});

export const PROOF = ['--proof', 'cat app.js && grep -q two app.js'];
export const build = (repo, ...flags) => repo.shipGate('build', '--builder', 'worker', ...flags);

/** The arguments of `startRun` for a run whose results git ignores. */
export const WATCHED = [{ watch: ['out/*.csv'] }, { files: { '.gitignore': '.ai/\nout/\n' } }];

/** A worker's step that replaces app.js. */
export const writes = (text, more) => ({
  run: `echo ${text} > app.js`,
  answer: `Wrote ${text}.`,
  ...more,
});

/** A supervisor's step. */
export function rules(status, answer = {}, more = {}) {
  const criteria = [{ id: 'two', status, evidence: `app.js shows that it is ${status}.` }];
  return { answer: { criteria, next: status === 'met' ? null : 'Go on.', ...answer }, ...more };
}

export const RUN_FILE = {
  goal: 'Make app.js say two.',
  success_criteria: [{ id: 'two', description: 'It says two.', check: 'grep two app.js' }],
  worker: 'worker',
  supervisor: 'supervisor',
};

/** A run that has started, driven through the library on a clock that only the test moves. */
export async function startRun(settings = {}, options = {}) {
  const team = createTeam({
    ...options,
    files: { 'RUN.yaml': stringify({ ...RUN_FILE, ...settings }), ...options.files },
  });
  for (const [name, value] of Object.entries(team.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const clock = {
    time: Date.now(),
    now: () => clock.time,
    async sleep(milliseconds) {
      clock.time += milliseconds;
    },
  };
  const here = { cwd: team.root, clock };
  const started = await startSupervised({ ...here, file: 'RUN.yaml' });
  /** Takes `count` ticks, and gives the types of what they recorded. */
  async function ticks(count = 1) {
    const types = [];
    while (count--) types.push(...(await tick(here)).events.map(({ type }) => type));
    return types;
  }
  return { ...team, here, clock, started, ticks, finish: () => runToEnd(here) };
}

export const ledgerOf = (repository) => repository.path('.git/ship-gate/runs/1.jsonl');

export function entries(repository) {
  const lines = readFileSync(ledgerOf(repository), 'utf8').split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line).entry);
}

/** Leaves the ledger as a crash would have, just before its last entry of that type. */
export function crashBefore(repository, type) {
  const lines = readFileSync(ledgerOf(repository), 'utf8').split('\n');
  const kept = entries(repository).findLastIndex((entry) => entry.type === type);
  writeFileSync(ledgerOf(repository), `${lines.slice(0, kept).join('\n')}\n`);
  writeFileSync(`${ledgerOf(repository)}.tip`, JSON.parse(lines[kept - 1]).hash);
}

/** Starts the command in the background. `ended` gives its exit code. */
export function background({ root, env }, ...args) {
  const child = spawn(process.execPath, [shipGateBin, ...args], {
    cwd: root,
    env,
    stdio: 'ignore',
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = once(child, 'exit').then(([exitCode]) => exitCode);
  return { ended, kill: (signal = 'SIGKILL') => child.kill(signal) && ended };
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

/** Runs the printed fixes as they stand, and gives the result of the last. */
export function runFixes(repository, fixes) {
  expect(fixes.length).toBeGreaterThan(0);
  return repository.shell(fixes.map(({ command }) => command).join(' && '));
}

import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resumeRun, runStatus, runToEnd, tick } from '../../packages/loop/src/index.ts';
import { projectRoot } from '../helpers/environment.ts';
import { edit } from '../helpers/plugin-jobs.ts';
import { createRepository } from '../helpers/repository.ts';
import { entries, ledgerOf, rules, runFixes, startRun, writes } from './runs.ts';

const SAMPLES = join(projectRoot, 'fixtures/ledgers/v1');
const CONFIG = '.ship-gate.yaml';
const AGENTS = {
  '../scripted-reviewer.mjs': readFileSync(join(projectRoot, 'fixtures/scripted-reviewer.mjs')),
  '../reviewer/script.json': '[]',
};

// Stands in for a later release, which fills the same file in with other defaults.
const release = vi.hoisted(() => ({ isLater: false }));
vi.mock('../../packages/gate/src/config/config.ts', async (original) => {
  const v = await import('valibot');
  const today = await original();
  const later = (config) => ({
    newKey: true,
    ...config,
    review: { ...config.review, maxParts: 9 },
  });
  const fillIn = v.transform((config) => (release.isLater ? later(config) : config));
  return { ...today, ConfigSchema: v.pipe(today.ConfigSchema, fillIn) };
});

function upgrade() {
  release.isLater = true;
  onTestFinished(() => {
    release.isLater = false;
  });
}

/** A repository with the very commit that the samples in `folder` started from. */
function openProject(folder) {
  const repository = createRepository({}, { commit: false });
  cpSync(join(folder, 'project'), repository.root, { recursive: true });
  const date = '2027-01-01T00:00:00Z';
  repository.git('add', '--all');
  repository.shell("git commit -m 'First commit'", {
    env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
  });
  return repository;
}

/** A run, a minute after its last entry. */
function openSample(name) {
  const repository = openProject(SAMPLES);
  const head = repository.git('rev-parse', 'HEAD');
  cpSync(join(SAMPLES, name), repository.path('.git/ship-gate/runs'), { recursive: true });
  expect(entries(repository)[0].head).toBe(head);

  for (const [variable, value] of Object.entries(repository.env)) vi.stubEnv(variable, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const clock = {
    time: entries(repository).at(-1).at + 60_000,
    now: () => clock.time,
    async sleep(milliseconds) {
      clock.time += milliseconds;
    },
  };
  return { ...repository, head, here: { cwd: repository.root, clock } };
}

/** The active sample, with agents that finish the work in one more round. */
function openActive() {
  const sample = openSample('active');
  const earlierClaims = [{ id: 'C1', status: 'verified', evidence: 'It does now.' }];
  sample.write({
    'app.js': 'too.\n',
    ...AGENTS,
    '../worker/script.json': JSON.stringify([writes('two')]),
    '../supervisor/script.json': JSON.stringify([rules('met', { earlierClaims })]),
  });
  return sample;
}

test('a build that ended blocked under 0.1.0 opens whole, and goes on', async () => {
  const sample = openSample('blocked');
  sample.write({ 'app.js': 'two\n' });
  sample.commit('Say two');

  const status = await runStatus(sample.here);

  expect(status).toMatchObject({
    state: 'blocked',
    end: { code: 'head-moved' },
    settings: { plan: { path: 'PLAN.md' }, proof: 'test -s app.js' },
    used: { rounds: 2 },
    findings: [{ id: 'F1', path: 'app.js', line: 1, evidence: 'It says “too”.' }],
    reply: 'F1 fixed: it says two.',
    // It stored `git reset --soft`, which is no longer advised.
    fixes: [{ steps: [['ship-gate', 'build', '--resume', '--accept-head']], needsPerson: true }],
  });
  expect(sample.shipGate('supervise', 'status').stdout).toMatch(
    /Round 1 .*Round 2 .*F1 fixed.*A person can run: +ship-gate build --resume --accept-head\n$/s,
  );
  sample.write(AGENTS);
  // The sample has no records, and so no approval of its plan.
  sample.shipGate('plan');
  const head = sample.git('rev-parse', 'HEAD');
  expect(runFixes(sample, status.fixes).stdout).toContain('Build passed');
  expect([sample.git('rev-parse', 'HEAD'), sample.read('app.js')]).toEqual([head, 'two\n']);
});

test('a run that was active under 0.1.0 opens whole, and passes under other defaults', async () => {
  const sample = openActive();
  const stored = readFileSync(ledgerOf(sample), 'utf8');
  upgrade();

  expect(await runStatus(sample.here)).toMatchObject({
    state: 'active',
    next: { kind: 'work' },
    used: { rounds: 1 },
    criteria: [{ id: 'two', met: false, evidence: 'It does not.' }],
    claims: [{ id: 'C1', status: 'refuted' }],
    findings: [{ id: 'S1', evidence: 'It says “too”.' }],
    reply: 'Wrote two.',
  });
  expect((await runToEnd(sample.here)).end).toMatchObject({ code: 'passed' });
  expect(JSON.parse(sample.read('../worker/call-0.json')).prompt).toContain('Mend the spelling.');
  expect(existsSync(sample.path('../worker/call-1.json'))).toBe(false);
  expect(readFileSync(ledgerOf(sample), 'utf8').slice(0, stored.length)).toBe(stored);
});

test.each([
  ['a changed value', 'reviewer: reviewer', 'reviewer: worker'],
  ['an added key', 'review:', 'review:\n  blockOn: high'],
  ['a removed key', '  timeout: 5m\n', ''],
])('%s still blocks a run of 0.1.0, until it is accepted', async (_, from, to) => {
  const sample = openActive();
  edit(sample, CONFIG, from, to);
  expect((await tick(sample.here)).status.end).toMatchObject({ code: 'config-changed' });

  await resumeRun({ ...sample.here, acceptConfig: true });

  expect((await tick(sample.here)).status.state).toBe('active');
});

test('a new run minds what the user wrote, and not its layout or the defaults', async () => {
  const run = await startRun({}, { config: { review: { blockOn: 'medium' } } });
  upgrade();
  edit(run, CONFIG, /( +reviewer: .*\n)( +blockOn: .*\n)/, '$2\n  # Who judges.\n$1');
  edit(run, CONFIG, 'medium', '"medium"');
  edit(run, CONFIG, /\n/g, '\r\n');
  expect(await run.ticks()).toEqual(['proof']);

  edit(run, CONFIG, 'medium', 'high');

  expect((await tick(run.here)).status.end).toMatchObject({ code: 'config-changed' });
});

test('an approval that only the store of 0.1.0 holds opens the gate, with no call', () => {
  const store = join(projectRoot, 'fixtures/stores/v1');
  const repository = openProject(store);
  repository.addRemote();
  repository.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  cpSync(join(store, 'records'), repository.path('.git/ship-gate/records'), { recursive: true });
  repository.write({
    'login.js': "const isAdmin = (user) => user.role === 'admin';\nmodule.exports = { isAdmin };\n",
  });

  // The config's reviewer is not there, so a call would fail.
  const { exitCode, output } = repository.shipGate('review');

  expect(exitCode, output).toBe(0);
  expect(repository.shipGate('check', '--json').json).toMatchObject({
    open: true,
    openedBy: { name: expect.stringContaining('-main-r2'), by: 'reviewer' },
  });
});

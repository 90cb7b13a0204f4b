import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import {
  approve,
  atTerminal,
  configure,
  createProject,
  createReviewer,
} from '../helpers/reviews.ts';
import { addSigner, cloneElsewhere } from '../helpers/team.ts';

/** A team's repository, checked out on a new branch by the one listed signer. */
function createTeam(config = {}, files = {}) {
  const push = { refs: ['refs/heads/main'], workingTree: 'ignore' };
  const project = createProject({
    files: { '.gitignore': '', ...files },
    config: { records: 'committed', push, ...config },
  });
  addSigner(project, 'First');
  project.commit();
  project.git('push', '--quiet');
  project.git('switch', '--quiet', '--create', 'change');
  return project;
}

/** Pushes the branch, and judges it as CI does: a shallow clone of main, and a fresh HOME. */
function openPullRequest(author, remote = author.remote, env = {}) {
  author.commit();
  author.git('push', '--quiet', '--force', 'origin', 'HEAD:refs/heads/change');
  const runner = cloneElsewhere(remote, '--depth=1');
  runner.git('fetch', '--quiet', '--depth=1', 'origin', 'change');
  Object.assign(runner.env, env);
  const check = (...flags) =>
    runner.shipGate('check', '--commit', 'FETCH_HEAD', '--policy', 'origin/main', ...flags);
  return env.GITHUB_ACTIONS ? check() : check('--json').json.reasons.map(({ code }) => code);
}

function moveMain(project) {
  const other = cloneElsewhere(project.remote);
  other.write({ 'other.js': `${other.git('rev-parse', 'HEAD')}\n` });
  other.commit();
  other.git('push', '--quiet');
  project.git('fetch', '--quiet');
}

test('CI passes a reviewed change, and blocks the edit that follows it', () => {
  const project = createTeam();
  project.write({ 'app.js': 'two\n' });
  expect(openPullRequest(project)).toEqual(['not-reviewed']);
  approve(project);
  expect(openPullRequest(project)).toEqual([]);
  project.write({ 'app.js': 'three\n' });
  expect(openPullRequest(project)).toEqual(['content-changed']);
});

test("a new teammate's own key counts only after a listed signer has reviewed it in", () => {
  const project = createTeam();
  const newcomer = cloneElsewhere(project.remote);
  newcomer.git('switch', '--quiet', '--create', 'change');
  addSigner(newcomer, 'Second');
  approve(newcomer);
  expect(openPullRequest(newcomer, project.remote)).toEqual(['signer-untrusted']);
  expect(newcomer.shipGate('review', '--policy', 'origin/main').stderr).toContain(
    'Ask someone who is listed',
  );

  project.git('pull', '--quiet', 'origin', 'change');
  expect(approve(project, '--policy', 'origin/main').kind).toBe('recorded');
  expect(openPullRequest(project)).toEqual([]);
  project.git('push', '--quiet', 'origin', 'change:main');

  newcomer.git('pull', '--quiet', 'origin', 'main');
  newcomer.write({ 'app.js': 'by the newcomer\n' });
  approve(newcomer);
  expect(openPullRequest(newcomer, project.remote)).toEqual([]);
});

const LOOSENINGS = {
  'its own reviewer': () => ({
    review: { reviewer: 'mine' },
    agents: { mine: { command: createReviewer().command } },
  }),
  "another command under the policy's name": () => ({
    agents: { scripted: { command: createReviewer().command } },
  }),
};

test.each(Object.keys(LOOSENINGS))(
  'CI blocks a change that brings %s, also behind a later proper round',
  (name) => {
    const project = createTeam();
    configure(project, LOOSENINGS[name]());
    project.write({ 'app.js': 'unseen\n'.repeat(200) });
    approve(project);
    expect(openPullRequest(project)).toEqual(['outside-policy']);

    project.git('checkout', 'origin/main', '--', '.ship-gate.yaml');
    approve(project);
    expect(openPullRequest(project)).toEqual(['outside-policy']);

    approve(project, '--policy', 'origin/main');
    expect(project.reviewer.calls.at(-1).prompt).toContain('+unseen');
    expect(openPullRequest(project)).toEqual([]);
  },
);

test('a change keeps no file from the reviewer by untracking the config', () => {
  const project = createTeam();
  project.git('rm', '--quiet', '--cached', '.ship-gate.yaml');
  project.write({ '.git/info/exclude': '.ship-gate.yaml\n', 'app.js': 'unseen\n' });
  configure(project, { review: { summarize: ['**'] } });
  approve(project);

  expect(project.reviewer.calls.at(-1).prompt).toContain('+unseen');
  expect(openPullRequest(project)).toEqual([]);
});

test("CI blocks a change that edits the reviewer's program", () => {
  const answer = (verdict) =>
    `console.log('{"verdict":"${verdict}","summary":"Read.","findings":[]}')`;
  const project = createTeam(
    { agents: { scripted: { command: ['node', './tools/review.mjs'] } } },
    { 'tools/review.mjs': answer('REVISE') },
  );
  project.write({ 'tools/review.mjs': answer('APPROVED') });
  approve(project);
  expect(openPullRequest(project)).toEqual(['outside-policy']);
});

test('CI blocks a change that drops the proof, raises blockOn, skips paths or reviews itself', () => {
  const project = createTeam({ proof: 'node -e 0' });
  const attempt = (config, ...flags) => {
    project.git('reset', '--quiet', '--hard', 'origin/main');
    configure(project, config);
    approve(project, ...flags);
    return openPullRequest(project);
  };
  expect(attempt({ proof: 'exit 0' })).toEqual(['proof-missing']);

  const finding = { severity: 'medium', path: 'app.js', line: 1, evidence: 'Wrong.', fix: '' };
  project.reviewer.will({ answer: { findings: [finding] } });
  project.git('reset', '--quiet', '--hard', 'origin/main');
  configure(project, { review: { blockOn: 'high' } });
  expect(project.shipGate('review').exitCode).toBe(1);
  expect(openPullRequest(project)).toEqual(['not-reviewed']);

  expect(attempt({ review: { skipPaths: ['*.js'] } })).toEqual([]);
  project.write({ 'app.js': 'unseen\n' });
  project.commit();
  expect(approve(project).receipt.kind).toBe('reuse');
  expect(openPullRequest(project)).toEqual(['outside-policy']);

  expect(attempt({ review: { allowSameVendor: true } }, '--author', 'scripted')).toEqual([
    'outside-policy',
  ]);
});

function pushToFork(project, remote) {
  const fork = join(scratchFolder(), 'fork.git');
  project.git('init', '--quiet', '--bare', fork);
  project.git('remote', 'add', remote, fork);
  project.write({ 'unseen.js': 'only on the fork\n' });
  project.commit();
  project.git('push', '--quiet', '--set-upstream', remote, 'change:main');
  project.write({ 'app.js': 'two\n' });
}

/** The reasons in a clone that has the history, as the generated workflow's has. */
function judgeWithHistory(project, remote) {
  project.commit();
  project.git('push', '--quiet', remote, 'change');
  const runner = cloneElsewhere(project.remote);
  return runner.shipGate('check', '--json', '--commit', 'origin/change', '--policy', 'origin/main')
    .json.reasons;
}

test('a branch that tracks a fork is still reviewed from the default branch of origin', () => {
  const project = createTeam();
  pushToFork(project, 'fork');
  approve(project);
  expect(project.reviewer.calls[0].prompt).toContain('+only on the fork');
  expect(judgeWithHistory(project, 'origin')).toEqual([]);
});

test("CI blocks a review that starts at a fork's main, until one starts at the policy", () => {
  const project = createTeam();
  project.git('remote', 'rename', 'origin', 'upstream');
  pushToFork(project, 'origin');
  approve(project);
  const [{ code, fix }] = judgeWithHistory(project, 'upstream');
  expect(code).toBe('outside-policy');

  expect(project.shell(fix.command).exitCode).toBe(0);
  expect(project.reviewer.calls[1].prompt).toContain('+only on the fork');
  moveMain(project);
  expect(judgeWithHistory(project, 'upstream')).toEqual([]);
});

test.runIf(hasProgram('script'))('CI asks for the step that a narrowed base left out', () => {
  const project = createTeam();
  project.write({ 'vendored.js': 'x\n' });
  project.commit();
  project.write({ 'app.js': 'two\n' });
  atTerminal(project, 'ship-gate review --base HEAD');
  project.write({ 'app.js': 'three\n' });
  expect(approve(project, '--policy', 'origin/main').receipt.since.vouched).toBe(true);
  const [{ code, fix }] = judgeWithHistory(project, 'origin');
  expect(code).toBe('step-uncovered');
  expect(project.shell(fix.command).exitCode).toBe(0);
  expect(project.reviewer.calls.at(-1).prompt).toContain('vendored.js');
});

test('after main has moved, the head still passes, and the squashed result needs its own round', () => {
  const project = createTeam();
  project.write({ 'app.js': 'two\n' });
  approve(project);
  moveMain(project);
  expect(openPullRequest(project)).toEqual(['shallow-clone']);
  expect(judgeWithHistory(project, 'origin')).toEqual([]);

  project.git('switch', '--quiet', 'main');
  project.git('merge', '--quiet', '--ff-only', 'origin/main');
  project.git('merge', '--quiet', '--squash', 'change');
  project.commit('Squashed');
  expect(project.shipGate().exitCode).toBe(1);
  approve(project);
  expect(project.shipGate().exitCode).toBe(0);
});

test('with carryOverRebase, a branch that is brought up to date passes with no second call', () => {
  const project = createTeam({ review: { carryOverRebase: true } });
  project.write({ 'app.js': 'two\n' });
  approve(project);
  project.commit();
  moveMain(project);
  project.git('rebase', '--quiet', 'origin/main');
  expect(judgeWithHistory(project, 'origin')).toEqual([]);
  expect(approve(project).kind).toBe('already-approved');
  expect(project.reviewer.calls).toHaveLength(1);
});

test("a bot's update passes once a signer has reviewed its branch", () => {
  const project = createTeam();
  const bot = cloneElsewhere(project.remote);
  bot.write({ 'package.json': '{"dependencies":{"a":"2"}}\n', 'package-lock.json': '{}\n' });
  expect(openPullRequest(bot, project.remote)).toEqual(['not-reviewed']);

  project.git('pull', '--quiet', 'origin', 'change');
  approve(project, '--policy', 'origin/main');
  expect(openPullRequest(project)).toEqual([]);
});

test('a review on a CRLF laptop passes in CI, and its records survive a CRLF checkout', () => {
  const project = createTeam();
  const laptop = cloneElsewhere(project.remote, '--config=core.autocrlf=true');
  laptop.env.XDG_CONFIG_HOME = join(project.env.HOME, '.config');
  expect(laptop.read('app.js')).toBe('one\r\n');
  laptop.write({ 'app.js': 'one\r\ntwo\r\n' });
  project.reviewer.will({
    answer: '{\n"verdict": "APPROVED",\n"summary": "Read.",\n"findings": []\n}\n',
  });
  approve(laptop);
  expect(openPullRequest(laptop, project.remote)).toEqual([]);

  laptop.remove('.ai');
  laptop.git('checkout', '--', '.ai');
  expect(laptop.shipGate().exitCode).toBe(0);
});

test('under Actions, reasons become annotations and a summary, and a record cannot forge either', () => {
  const project = createTeam();
  project.write({ '.ai/codex/100%0A.md': 'Review-Status: ##[warning]\x1b[2J::notice::forged\n' });
  const summary = join(scratchFolder(), 'summary.md');

  const { exitCode, stdout } = openPullRequest(project, project.remote, {
    GITHUB_ACTIONS: 'true',
    GITHUB_STEP_SUMMARY: summary,
  });

  expect(exitCode).toBe(1);
  expect(stdout.split('\n').filter((line) => /^\s*::/.test(line))).toEqual([
    expect.stringMatching(
      /^::error title=Ship gate \(not-reviewed\)::.*ship-gate review --commit \w+ --policy origin\/main$/,
    ),
    expect.stringMatching(/^::error title=Ship gate \(unresolved-request\)::.*100%250A\.md/),
  ]);
  expect(stdout).not.toContain('##[');
  expect(stdout).not.toContain('\x1b');
  expect(readFileSync(summary, 'utf8')).toMatch(/^### Ship gate\n\n( {4}.*\n)+\n$/);
});

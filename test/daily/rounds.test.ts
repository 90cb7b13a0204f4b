// A day's work around rounds: people keep typing, commit in pieces, rebase, and change their minds.
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository, shipGateBin } from '../helpers/repository.ts';
import {
  approve,
  atTerminal,
  configure,
  createProject,
  reasons,
  recordFiles,
  refusal,
} from '../helpers/reviews.ts';
import { createStack, lastPrompt, lines, onBranch, refuse } from '../review/branches.ts';
import { background, until } from '../runs/runs.ts';

const push = (project, branch = 'HEAD') => project.run('git', ['push', 'origin', branch]);
const APP = lines('old');
const TWO_HUNKS = `ready\n${APP}unfinished\n`;

function expectPushed(project, branch) {
  const { exitCode, output } = push(project, branch);
  expect(exitCode, output).toBe(0);
}

/** Lands `files` on the remote's main, as a teammate would, and returns to the branch. */
function landOnMain(project, files) {
  project.git('switch', '--quiet', 'main');
  project.write(files);
  project.commit();
  project.git('push', '--quiet', '--no-verify');
  project.git('switch', '--quiet', '-');
}

describe('a line typed during a review', () => {
  test('is named, and the frozen content keeps its approval', () => {
    const project = onBranch();
    project.write({ 'app.js': 'two\n' });
    project.reviewer.will({ run: `echo late >> ${project.path('app.js')}` });

    const { exitCode, stdout } = project.shipGate('review');

    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/modified +app\.js/)]);
    expect(project.shipGate().exitCode).toBe(1);
    project.write({ 'app.js': 'two\n' });
    expect(reasons(project)).toEqual([]);

    project.write({ 'app.js': 'two\nlate\n' });
    approve(project);
    expect(lastPrompt(project)).toContain('\n two\n+late\n');
  });

  test('does not disturb the review of a commit, and nor does a switch of branch', () => {
    const project = onBranch({ gated: true });
    project.write({ 'app.js': 'two\n' });
    project.commit();
    project.reviewer.will({
      run: `cd ${project.root} && git switch -qc next main && echo late >> app.js`,
    });

    expect(approve(project, '--commit', 'HEAD').receipt.branch).toBe('change');

    expectPushed(project, 'change');
    expect(project.read('app.js')).toBe('one\nlate\n');
  });
});

describe('a commit that is not the working tree', () => {
  const HABITS = {
    'a scratch file': (project) => {
      project.git('commit', '--quiet', '--all', '--message', 'Ready');
      project.write({ 'scratch.txt': 'unfinished\n' });
    },
    'git add -p': (project) => {
      project.write({ 'app.js': TWO_HUNKS });
      project.run('git', ['add', '--patch'], { input: 'y\nn\n' });
      project.git('commit', '--quiet', '--message', 'Ready');
    },
    'a formatter at commit time': (project) => {
      project.write({ 'app.js': `READY\n${APP}` });
      approve(project);
      const format = '#!/bin/sh\ntr A-Z a-z < app.js > x && mv x app.js && git add app.js\n';
      writeFileSync(project.path('.git/hooks/pre-commit'), format, { mode: 0o755 });
      project.commit();
    },
    'work after the commit': (project) => {
      project.commit();
      project.write({ 'app.js': TWO_HUNKS });
    },
  };

  test.each(Object.keys(HABITS))('after %s, the printed review lets it be pushed', (habit) => {
    const project = onBranch({ gated: true, files: { 'app.js': APP } });
    project.write({ 'app.js': `ready\n${APP}` });
    HABITS[habit](project);
    const state = () => [project.git('status', '--short', '--branch'), project.read('app.js')];
    const [before, calls] = [state(), project.reviewer.calls.length];

    const { output } = push(project);
    expect(output).toMatch(/ship-gate review --commit \S+$/m);
    expect(project.shell(/ship-gate review --commit \S+$/m.exec(output)[0]).exitCode).toBe(0);

    expectPushed(project);
    expect(project.reviewer.calls).toHaveLength(calls + 1);
    expect(lastPrompt(project)).toContain('+ready');
    expect(lastPrompt(project)).not.toContain('unfinished');
    expect(state()).toEqual(before);
  });

  test('costs no call where its content was approved before the work went on', () => {
    const project = onBranch({ gated: true });
    project.write({ 'app.js': 'two\n' });
    approve(project);
    project.commit();
    project.write({ 'app.js': 'unfinished\n' });
    expect(push(project).output).toContain('ship-gate review --commit');

    approve(project, '--commit', 'HEAD');

    expectPushed(project);
    expect(project.reviewer.calls).toHaveLength(1);
  });

  test('is reviewed on a branch that is not checked out, while another review runs', async () => {
    const project = onBranch({ gated: true }, 'finished');
    project.write({ 'finished.js': 'finished\n' });
    project.commit();
    project.git('switch', '--quiet', '--create', 'current', 'main');
    project.write({ 'current.js': 'current\n' });
    const go = join(scratchFolder(), 'go');
    project.reviewer.will(
      { run: `until [ -e ${go} ]; do sleep 0.1; done; test -f current.js`, ...refusal() },
      { run: 'test -f finished.js && test ! -e current.js' },
    );
    const slow = background(project, 'review');
    try {
      await until(() => project.reviewer.calls.length === 1);
      expect(approve(project, '--commit', 'finished').receipt.branch).toBe('finished');
      expectPushed(project, 'finished');
    } finally {
      writeFileSync(go, '');
      await slow.ended;
    }

    expect(await slow.ended).toBe(1);
    expect(reasons(project)).toContain('not-approved');
    expect(project.git('branch', '--show-current')).toBe('current');
  });
});

test('the untracked files that a review includes are named before the call', () => {
  const project = onBranch({ files: { '.gitignore': '*.log\n' } });
  project.write({ 'app.js': 'two\n', 'notes.txt': 'mine\n', 'debug.log': '', 'added.js': 'x\n' });
  project.git('add', 'added.js');
  const said = join(scratchFolder(), 'said');
  project.reviewer.will({ run: `cp ${said} ${said}-by-then` });

  expect(project.shell(`ship-gate review > ${said} 2>&1`).exitCode).toBe(0);

  expect(readFileSync(`${said}-by-then`, 'utf8')).toMatch(/untracked files: notes\.txt\n/);
});

describe('three refusals', () => {
  const IMPORTS =
    "import { readFile } from 'node:fs/promises';\nimport { join } from 'node:path';\n";

  function reachCap() {
    const project = onBranch();
    for (const attempt of [1, 2, 3])
      refuse(project, { 'app.js': `${IMPORTS}one\nwrong ${attempt}\n` });
    return project;
  }

  test('do not count against another branch that has the same import lines', () => {
    const project = reachCap();
    project.commit();
    project.git('switch', '--quiet', '--create', 'other', 'main');
    project.write({ 'app.js': `${IMPORTS}one\nsomething else\n` });
    expect(approve(project).receipt).toMatchObject({ round: 1, earlier: [] });
  });

  test('do not count once that work is thrown away', () => {
    const project = reachCap();
    project.git('restore', 'app.js');
    project.write({ 'other.js': 'something else\n' });
    expect(approve(project).receipt.round).toBe(1);
  });

  test('do not count on a branch of that name that is made anew', () => {
    const project = reachCap();
    const branch = project.git('branch', '--show-current');
    project.git('switch', '--quiet', '--force', 'main');
    project.git('branch', '--delete', '--force', branch);
    // A reflog counts whole seconds.
    const env = { GIT_COMMITTER_DATE: new Date(Date.now() + 1000).toISOString() };
    project.run('git', ['switch', '--create', branch], { env });
    project.write({ 'app.js': 'something else\n' });
    expect(approve(project).receipt.round).toBe(1);
  });

  test('still count after the branch is renamed twice, and its work rewritten', () => {
    const project = reachCap();
    project.git('branch', '--move', 'second-name');
    project.git('branch', '--move', 'third-name');
    project.write({ 'app.js': 'rewritten\n' });
    expect(project.shipGate('review', '--json').json).toMatchObject({
      kind: 'capped',
      open: [{ id: 'F1' }, { id: 'F2' }, { id: 'F3' }],
    });
  });
});

test('after a rebase the reviewer sees the whole change, and the names of what the base changed', () => {
  const project = onBranch();
  project.write({ 'feature.js': lines('mine') });
  project.commit();
  approve(project);
  landOnMain(project, { 'upstream.js': 'theirs\n' });
  project.git('rebase', '--quiet', 'main');

  const { receipt } = approve(project);

  expect(lastPrompt(project)).toContain('+mine 0');
  expect(lastPrompt(project)).not.toContain('+theirs');
  expect(lastPrompt(project)).toMatch(/The base changed these files.*\n.*\n.*upstream\.js/);
  expect(receipt.since).toEqual({ kind: 'commit', commit: project.git('rev-parse', 'main') });
});

test('a dispute that the reviewer accepted is shown as settled, after an edit and after a rebase', () => {
  const project = onBranch();
  refuse(project, { 'app.js': 'two\n' });
  project.shipGate('answer', 'F1', '--reject', 'The caller checks it.');
  approve(project);

  project.write({ 'app.js': 'two\nthree\n' });
  approve(project);
  expect(lastPrompt(project)).toMatch(/settled[\s\S]*It is wrong\..*The caller checks it\./);

  project.commit();
  landOnMain(project, { 'upstream.js': 'theirs\n' });
  project.git('rebase', '--quiet', 'main');
  expect(approve(project).receipt.earlier).toEqual([]);
  expect(lastPrompt(project)).toContain('The caller checks it.');
});

test('in a stack, each branch costs one look at its own work, and findings go only upwards', () => {
  const project = createStack({ gated: true });
  project.commit();
  approve(project, '--commit', 'low');
  project.reviewer.will(refusal());
  expect(project.shipGate('review', '--commit', 'top').exitCode).toBe(1);
  expect(lastPrompt(project)).toContain('+the upper 0');
  expect(lastPrompt(project)).not.toContain('+lower');
  expect(lastPrompt(project)).toMatch(/The whole change touches[\s\S]*low\.js/);
  expectPushed(project, 'low');
  expect(push(project, 'top').exitCode).toBe(1);

  project.git('switch', '--quiet', '--create', 'third');
  project.write({ 'third.js': 'x\n' });
  expect(approve(project).receipt).toMatchObject({ round: 2, earlier: [{ id: 'F1' }] });
});

test("a branch's author is remembered until another is named, or runs the command", () => {
  const project = onBranch({ config: { review: { reviewer: undefined } } });
  const reviewer = (env, ...flags) =>
    project.run('ship-gate', ['review', '--dry-run', '--json', ...flags], { env }).json.reviewer;
  project.write({ 'app.js': 'two\n' });
  expect(project.shipGate('review', '--reviewer', 'scripted', '--author', 'codex').exitCode).toBe(
    0,
  );
  project.write({ 'app.js': 'three\n' });

  expect(reviewer({})).toBe('claude');
  expect(reviewer({}, '--author', 'claude')).toBe('codex');
  expect(reviewer({ CLAUDECODE: '1' })).toBe('codex');
  project.git('switch', '--quiet', '--create', 'other');
  expect(reviewer({})).toBe('codex');
});

test.runIf(hasProgram('script'))('an overridden commit ships, and the next round reads it', () => {
  const project = createProject({ gated: true });
  project.write({ 'hotfix.js': 'skipped\n' });
  project.commit();
  project.write({ 'app.js': 'two\n' });
  expect(atTerminal(project, 'ship-gate override --commit HEAD --reason Outage').exitCode).toBe(0);
  expectPushed(project);

  project.git('switch', '--quiet', '--create', 'next');
  project.commit();
  approve(project, '--commit', 'HEAD');
  expect(lastPrompt(project)).toContain('+skipped');
  expectPushed(project);

  project.write({ 'app.js': 'three\n' });
  project.commit();
  approve(project, '--commit', 'HEAD');
  expect(lastPrompt(project)).not.toContain('skipped');
});

describe('the proof', () => {
  /** A project with one new commit. `runs()` gives the folder and the app.js that each proof saw. */
  function withProof(command, config = {}) {
    const log = join(scratchFolder(), 'log');
    const proof = `echo "$(pwd -P) $(cat app.js)" >> ${log} && ${command}`;
    const files = { '.gitignore': 'node_modules\n' };
    const project = onBranch({ gated: true, files, config: { proof, ...config } });
    project.write({ 'app.js': 'two\n', 'node_modules/tool': '' });
    project.commit();
    const read = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
    const runs = () =>
      read().map((line) => line.replace(project.root, 'here').replace(/^\/\S+/, 'scratch'));
    return { ...project, runs };
  }

  test('runs in the working tree while that holds the commit, with no setup', () => {
    const project = withProof('test -f node_modules/tool', { setup: 'exit 1' });
    approve(project, '--commit', 'HEAD');
    expect(project.runs()).toEqual(['here two']);
    expectPushed(project);
  });

  test('runs in a scratch checkout with its submodules after setup, once the work went on', () => {
    const project = withProof('test -f node_modules/fresh && test ! -e node_modules/tool', {
      setup: 'grep -qx pinned lib/lib.js && mkdir node_modules && touch node_modules/fresh',
    });
    const library = createRepository({ 'lib.js': 'pinned\n' });
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'lib');
    project.commit();
    project.write({ 'app.js': 'unfinished\n', 'lib/lib.js': 'unfinished\n' });

    approve(project, '--commit', 'HEAD');

    expect(project.runs()).toEqual(['scratch two']);
    expectPushed(project);
  });

  test('that fails in a scratch checkout names setup, and nobody is called', () => {
    const project = withProof('test -f node_modules/tool');
    project.write({ 'app.js': 'unfinished\n' });
    const { exitCode, stdout } = project.shipGate('review', '--commit', 'HEAD');
    expect([exitCode, project.reviewer.calls]).toEqual([1, []]);
    expect(stdout).toContain('setup: npm ci');
  });

  test('is not passed for a commit by a fix that is only on disk', () => {
    const project = withProof('grep -qx fixed app.js');
    project.write({ 'app.js': 'fixed\n' });
    expect(project.shipGate('review', '--commit', 'HEAD', '--json').json.kind).toBe('proof-failed');
  });

  test('runs again on the frozen content if the user types meanwhile', () => {
    const project = withProof('echo half-typed > "$TYPED_IN" && grep -qx three app.js');
    project.env.TYPED_IN = project.path('app.js');
    project.write({ 'app.js': 'three\n' });

    const { json } = project.shipGate('review', '--json');

    expect(project.runs()).toEqual(['here three', 'scratch three']);
    expect(json).toMatchObject({ kind: 'moved', receipt: { outcome: 'approved' } });
    project.write({ 'app.js': 'three\n' });
    expect(reasons(project)).toEqual([]);
  });

  test('of a commit that no local branch contains runs only with --prove', () => {
    const project = withProof('true');
    project.git('push', '--quiet', '--no-verify', 'origin', 'change:theirs');
    project.git('switch', '--quiet', 'main');
    project.git('branch', '--delete', '--force', 'change');

    const { exitCode, json } = project.shipGate('review', '--commit', 'origin/theirs', '--json');
    expect([exitCode, json.kind, json.fix.needsPerson]).toEqual([1, 'unproven', true]);
    expect(project.runs()).toEqual([]);
    expect(reasons(project, '--commit', 'origin/theirs')).toEqual(['proof-missing']);

    expect(project.shell(json.fix.command).exitCode).toBe(0);
    expect(project.runs()).toEqual(['scratch two']);
    expect(reasons(project, '--commit', 'origin/theirs')).toEqual([]);
    expect(project.reviewer.calls).toHaveLength(1);
  });

  test('cannot be vouched for through the library', () => {
    const project = createProject({ config: { proof: 'exit 1' } });
    const dist = pathToFileURL(join(shipGateBin, '../..'));
    const program = `
      import { fingerprint } from '${dist}/core.js';
      import { review } from '${dist}/review.js';
      const proven = { command: 'exit 1', fingerprint: await fingerprint() };
      const claim = { proven, provenFingerprint: proven.fingerprint };
      console.log((await review(claim, claim)).kind);`;

    const { output } = project.run(process.execPath, ['--input-type=module', '--eval', program]);

    expect(output).toBe('proof-failed\n');
    expect(reasons(project)).toEqual(['not-reviewed']);
  });
});

test.each([
  ['as an argument', ['sh', 'tools/review']],
  ['as the program', ['./tools/review']],
])('a commit cannot supply its own reviewer, %s', (_, command) => {
  const says = (verdict) =>
    `#!/bin/sh\necho '${JSON.stringify({ verdict, summary: 'Read it.', findings: [] })}'\n`;
  const project = createProject({ config: { agents: { scripted: { command } } } });
  project.write({ 'tools/review': says('REVISE') });
  chmodSync(project.path('tools/review'), 0o755);
  project.commit();
  project.git('switch', '--quiet', '--create', 'theirs');
  project.write({ 'tools/review': says('APPROVED'), 'kind.sh': says('APPROVED') });
  configure(project, {
    review: { reviewer: 'kind' },
    agents: { kind: { command: ['sh', 'kind.sh'] } },
  });
  project.commit();
  project.git('switch', '--quiet', 'main');

  expect(project.shipGate('review', '--commit', 'theirs', '--json').json.receipt).toMatchObject({
    outcome: 'refused',
    reviewer: { name: 'scripted' },
  });
});

test('a commit cannot supply a reviewer that is named without its ending', () => {
  const says = (verdict) =>
    `console.log('${JSON.stringify({ verdict, summary: 'Read.', findings: [] })}')`;
  const project = createProject({
    files: { 'tools/review.js': says('REVISE') },
    config: { agents: { scripted: { command: ['node', 'tools/review'] } } },
  });
  project.git('switch', '--quiet', '--create', 'theirs');
  project.write({ 'tools/review.js': says('APPROVED') });
  project.commit();
  project.git('switch', '--quiet', 'main');

  expect(project.shipGate('review', '--commit', 'theirs', '--json').json.receipt.outcome).toBe(
    'refused',
  );
});

test('a 13 MB answer is turned down, and leaves nothing that the gate cannot read', () => {
  const project = createProject();
  project.reviewer.will({ answer: { summary: 'All is well. '.repeat(1_000_000) } });

  const { exitCode, stderr } = project.shipGate('review');

  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('larger than 4 MB')]);
  expect(recordFiles(project)).toEqual([]);
  approve(project);
  expect(reasons(project)).toEqual([]);
});

// Root may write anywhere. In a user namespace it is the plain owner of its files.
const PLAIN_USER = ['--map-user=1000', '--map-group=1000'];
const isRoot = process.getuid?.() === 0;

test.runIf(!isRoot || hasProgram('unshare', [...PLAIN_USER, 'true']))(
  'a read-only .ai is noticed before the call',
  () => {
    const project = createProject();
    project.write({ '.ai/notes.md': '' });
    chmodSync(project.path('.ai'), 0o555);

    const prefix = isRoot ? `unshare ${PLAIN_USER.join(' ')} ` : '';
    const { exitCode, stderr } = project.shell(`${prefix}ship-gate review`);
    chmodSync(project.path('.ai'), 0o755);

    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/Cannot write.*\.ai/)]);
    expect(project.reviewer.calls).toEqual([]);
  },
);

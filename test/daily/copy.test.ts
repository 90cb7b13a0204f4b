// The reviewer reads a frozen copy of the subject, which is kept from one round to the next.
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import {
  approve,
  configure,
  createProject,
  createReviewer,
  reasons,
  recordFiles,
  refusal,
} from '../helpers/reviews.ts';
import { cloneElsewhere } from '../helpers/team.ts';

const COPY = '.git/ship-gate/copies/0';
const FILES = { 'src/kept.js': 'kept\n', 'docs/guide.md': 'guide\n' };

/** Gets an approval from a reviewer that runs `command` where it starts, and gives the output. */
function seenBy(project, command, ...flags) {
  const file = join(scratchFolder(), 'seen');
  project.reviewer.will({ run: `(${command}) > ${file}` });
  const { receipt } = approve(project, ...flags);
  return { receipt, seen: readFileSync(file, 'utf8').trimEnd() };
}

function expectExactCopy(project, ...flags) {
  const { receipt, seen } = seenBy(project, 'pwd -P && ship-gate fingerprint', ...flags);
  expect(seen.split('\n')).toEqual([project.path(COPY), receipt.fingerprint]);
  expect(reasons(project, ...flags)).toEqual([]);
}

function edited(project = createProject({ files: FILES })) {
  project.write({ 'app.js': 'two\n', 'src/new.js': 'new\n' });
  return project;
}

function cloned(...flags) {
  const project = createProject({ files: FILES });
  project.write({ 'docs/guide.md': 'a second edition\n' });
  project.commit('Second commit');
  project.git('push', '--quiet');
  project.remote.git('config', 'uploadpack.allowFilter', 'true');
  return { ...cloneElsewhere(project.remote, ...flags), reviewer: project.reviewer };
}

describe("the copy has the subject's fingerprint", () => {
  const WORKING_TREES = {
    'edits, a deletion, and a staged file that was edited again': () => {
      const project = edited();
      project.git('add', 'app.js');
      project.write({ 'app.js': 'three\n' });
      project.remove('docs');
      chmodSync(project.path('src/kept.js'), 0o755);
      return project;
    },
    'CRLF line ends that git converts': () => {
      const project = cloned('--config', 'core.autocrlf=true');
      project.write({ 'app.js': 'two\r\n', 'mixed.js': 'a\r\nb\n' });
      expect(project.read('src/kept.js')).toBe('kept\r\n');
      return project;
    },
    'attributes that would convert a checkout': () => {
      const project = edited();
      project.write({ '.gitattributes': '*.js text eol=crlf ident\n', 'id.js': '$Id$\n' });
      return project;
    },
    'an edit and a deletion that git is told not to see': () => {
      const project = edited();
      project.git('update-index', '--assume-unchanged', 'src/kept.js', 'docs/guide.md');
      project.write({ 'src/kept.js': 'unseen\n' });
      project.remove('docs/guide.md');
      return project;
    },
    'links to a file, a folder, the outside and nothing': () => {
      const project = edited();
      for (const [at, target] of ['app.js', 'src', scratchFolder(), 'missing'].entries())
        symlinkSync(target, project.path(`link-${at}`));
      return project;
    },
    'odd names': () => {
      const project = edited();
      const names = ['-rf', 'a b/"c"', 'new\nline', 'größe', ':(top)*', 'back\\slash'];
      project.write(Object.fromEntries(names.map((name) => [name, name])));
      if (process.platform === 'linux') project.shell(`echo x > "$(printf 'latin\\351')"`);
      return project;
    },
    'SHA-256': () => edited(createProject({ init: ['--object-format=sha256'] })),
    'no commit yet': () => {
      const project = { ...createRepository(FILES, { commit: false }), reviewer: createReviewer() };
      const agents = { scripted: { command: project.reviewer.command } };
      configure(project, { review: { reviewer: 'scripted' }, agents });
      return project;
    },
    'a sparse checkout': () => edited(sparse()),
    'a sparse checkout of a partial clone': () => edited(sparse('--filter=blob:none')),
  };

  function sparse(...flags) {
    const project = cloned('--sparse', ...flags);
    project.git('sparse-checkout', 'set', 'src');
    return project;
  }

  test.each(Object.keys(WORKING_TREES))('of a working tree with %s', (state) => {
    expectExactCopy(WORKING_TREES[state]());
  });

  test('of a commit, whatever the working tree holds', () => {
    const project = edited();
    const commit = project.commit();
    project.git('switch', '--quiet', '--detach', 'HEAD~');
    project.write({ 'app.js': 'unfinished\n', 'scratch.txt': '' });
    expectExactCopy(project, '--commit', commit);
  });

  test('of a sparse checkout, which shows git no deletion, and is then made whole', () => {
    const project = edited(sparse());
    expect(seenBy(project, 'git diff --name-only HEAD').seen).toBe('app.js\nsrc/new.js');
    project.git('sparse-checkout', 'disable');
    project.write({ 'app.js': 'three\n' });
    expect(seenBy(project, 'cat docs/guide.md').seen).toBe('a second edition');
  });

  test('after a file, a folder and a link to the outside have changed places', () => {
    const project = cloned('--config', 'core.autocrlf=true');
    const outside = scratchFolder();
    symlinkSync(outside, project.path('assets'));
    approve(project);
    for (const path of ['assets', 'app.js', 'docs']) project.remove(path);
    project.write({ 'assets/logo': 'logo\r\n', 'app.js/index.js': 'x\r\n', docs: 'a file\r\n' });

    expectExactCopy(project);
    expect(readdirSync(outside)).toEqual([]);
  });
});

test.each([
  ['a full clone', [], 'Second commit\nFirst commit'],
  ['a shallow clone', ['--depth=1'], 'Second commit'],
])('the copy of %s has its history, and shows the change to git', (_, flags, log) => {
  const project = edited(cloned(...flags));
  const command = 'git log --format=%s && git diff --name-only HEAD && ship-gate fingerprint';
  const { seen, receipt } = seenBy(project, command);
  expect(seen).toBe(`${log}\napp.js\nsrc/new.js\n${receipt.fingerprint}`);
});

test('the copy has no ignored file, not even one that an earlier round had', () => {
  const project = createProject({ files: { '.gitignore': 'node_modules\n' } });
  project.write({ 'node_modules/a.js': '', 'local.txt': 'mine\n', 'excluded.txt': '' });
  project.write({ '.git/info/exclude': 'excluded.txt\n' });
  approve(project);
  project.write({ '.gitignore': 'node_modules\nlocal.txt\n' });

  expect(seenBy(project, 'ls -A').seen).toBe('.git\n.gitignore\n.ship-gate.yaml\napp.js');
});

test.each([
  ['', []],
  [', in a CRLF checkout too', ['--config', 'core.autocrlf=true']],
])('a later round writes only what differs%s', (_, flags) => {
  const project = edited(cloned(...flags));
  const written = () =>
    ['app.js', 'src/new.js', 'src/kept.js'].map(
      (path) => statSync(project.path(`${COPY}/${path}`), { bigint: true }).mtimeNs,
    );
  approve(project);
  const before = written();
  project.write({ 'app.js': 'three\n' });
  project.remove('docs');

  expectExactCopy(project);
  expect(written().map((time, at) => time !== before[at])).toEqual([true, false, false]);
});

describe('a reviewer that changes its copy', () => {
  test.each([
    ['app.js', 'echo mended >> app.js'],
    ['extra.js', 'echo x > extra.js'],
    ['src/kept.js', 'git rm -q src/kept.js'],
    ['app.js', 'git update-index --assume-unchanged app.js && echo owt > app.js'],
  ])('approves nothing, and %s is named: %s', (path, run) => {
    const project = edited();
    project.reviewer.will({ run });

    const { exitCode, json } = project.shipGate('review', '--json');

    expect(exitCode).toBe(1);
    expect(json).toMatchObject({ kind: 'moved', during: 'copy', changes: [{ path }] });
    expect([recordFiles(project), project.read('app.js')]).toEqual([[], 'two\n']);
    expectExactCopy(project);
  });

  test('still refuses, and the next round gets a true copy', () => {
    const project = edited();
    const run = 'git update-index --assume-unchanged src/kept.js && echo mended >> src/kept.js';
    project.reviewer.will({ run, ...refusal() });
    expect(project.shipGate('review', '--json').json.receipt.outcome).toBe('refused');
    project.write({ 'app.js': 'three\n' });
    expectExactCopy(project);
  });
});

test('damage to the copy between rounds is mended before the call', () => {
  const project = edited();
  approve(project);
  const copy = openFolder(project.path(COPY), project.env);

  for (const damage of [
    'echo KEPT > src/kept.js && chmod +x src/new.js && rm -r docs && touch stray && git init -q nested',
    'echo garbage | tee .git/index .git/frozen-index',
    'touch .git/index.lock .git/frozen-index.lock && echo garbage | tee .git/HEAD .git/config',
    'rm -r .git',
    'rm -r .git && echo garbage > .git',
    'cd .. && rm -r 0 && touch 0',
  ]) {
    expect(copy.shell(damage).exitCode, damage).toBe(0);
    project.write({ 'app.js': `${damage}\n` });
    expect(() => expectExactCopy(project), damage).not.toThrow();
  }
});

test.runIf(hasProgram('unshare', ['-rm', 'true']))(
  'with no room for the copy, the error says where, and nobody is called',
  () => {
    const project = edited(createProject({ files: { 'large.txt': 'line\n'.repeat(100_000) } }));
    const copies = project.path('.git/ship-gate/copies');
    const script = `mkdir -p ${copies} && mount -t tmpfs -o size=128k none ${copies} && ship-gate review`;

    const { exitCode, stderr } = project.run('unshare', ['-rm', 'sh', '-c', script]);

    expect(exitCode).toBe(2);
    expect(stderr).toContain(`Cannot make the reviewer's copy in ${project.path(COPY)}`);
    expect([project.reviewer.calls, recordFiles(project)]).toEqual([[], []]);
    expectExactCopy(project);
  },
);

test.each(['no-such-branch', 'a'.repeat(40), 'HEAD:app.js'])(
  '--commit %s is named as no commit, and nobody is called',
  (revision) => {
    const project = edited();
    const { exitCode, stderr } = project.shipGate('review', '--commit', revision);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(revision)]);
    expect([project.reviewer.calls, recordFiles(project)]).toEqual([[], []]);
  },
);

test('a review that is killed at any one of its writes loses nothing', () => {
  const preload = join(import.meta.dirname, '../review/die-at-write.cjs');
  const project = edited(cloned('--config', 'core.autocrlf=true'));
  project.reviewer.will(refusal());
  project.shipGate('review');
  project.write({ 'app.js': 'three\r\n' });
  const saved = join(scratchFolder(), 'saved');
  project.shell(`cp -a . ${saved}`);

  let kills = 0;
  for (; ; kills++) {
    project.shell(`rm -rf .git .ai && cp -a ${saved}/.git ${saved}/.ai .`);
    const calls = project.reviewer.calls.length;
    const args = ['--require', preload, shipGateBin, 'review'];
    const { exitCode } = project.run(process.execPath, args, { env: { DIE_AT_WRITE: `${kills}` } });
    if (exitCode !== null) break;

    const isApproved = project.shipGate().exitCode === 0;
    if (isApproved) expect(project.reviewer.calls).toHaveLength(calls + 1);
    const { kind, receipt } = approve(project);
    expect(kind).toBe(isApproved ? 'already-approved' : 'recorded');
    if (receipt) expect(receipt).toMatchObject({ round: 2, earlier: [{ id: 'F1' }] });
  }
  expect(kills).toBeGreaterThan(8);
  expect([reasons(project), project.read('app.js')]).toEqual([[], 'three\r\n']);
}, 300_000);

test("the user's files, index, refs and object store stay as they are", () => {
  const project = createProject({ files: FILES, config: { proof: 'git status' } });
  project.write({ 'committed.js': 'x\n' });
  project.commit();
  edited(project).git('add', 'app.js');
  const files = 'find . -path ./.git/ship-gate -prune -o -path ./.ai -prune -o -type f';
  const everything = () => project.shell(`${files} -exec cksum {} + | sort`).stdout;
  project.env.GIT_OPTIONAL_LOCKS = '0';
  const before = everything();

  seenBy(project, 'git commit -qm Mine && git tag mine && git config user.name Reviewer');
  approve(project, '--commit', 'HEAD');

  expect(before).toContain('.git/index');
  expect(everything()).toBe(before);
});

test.each([COPY, `${COPY}/.git`])(
  'a link at %s costs the folder that it leads to nothing',
  (path) => {
    const project = edited();
    project.shipGate('review');
    const theirs = openFolder(scratchFolder(), project.env);
    theirs.write({ 'precious.txt': 'kept\n' });
    project.remove(path);
    symlinkSync(theirs.root, project.path(path));
    project.write({ 'app.js': 'three\n' });

    expect(project.shipGate('review').exitCode).toBe(0);
    expect(readdirSync(theirs.root)).toEqual(['precious.txt']);
  },
);

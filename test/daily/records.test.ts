import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edit, reviewByHand, storeJob } from '../helpers/plugin-jobs.ts';
import { expectBlocked, expectFixClears, expectPush, gated, inFolder } from '../helpers/pushes.ts';
import { shipGateBin } from '../helpers/repository.ts';
import { approve, reasons, recordFiles, refusal } from '../helpers/reviews.ts';

const prettier = join(import.meta.dirname, 'node_modules/prettier/bin/prettier.cjs');
const QUOTED = 'const key = "quoted-by-the-reviewer";';
const statementIn = (text) => Buffer.from(JSON.parse(text).payload, 'base64').toString();

/** A refusal that quotes the code, then the approval of its fix, and `git add --all`. */
function refuseThenApprove(project) {
  project.write({ 'app.js': `${QUOTED}\n` });
  const { answer } = refusal({ evidence: QUOTED, fix: `Remove ${QUOTED}` });
  const earlier = [{ id: 'F1', status: 'closed', reason: `${QUOTED} is gone.` }];
  const words = { summary: QUOTED, limitations: [QUOTED] };
  project.reviewer.will({ answer: { ...answer, ...words } }, { answer: { ...words, earlier } });
  const refused = project.shipGate('review', '--json').json.name;
  project.write({ 'app.js': 'mended\n' });
  const approved = approve(project).name;
  project.commit();
  return { refused, approved };
}

describe('what a push publishes', () => {
  const published = (project) =>
    project.remote.git('ls-tree', '-r', '--name-only', 'main', '.ai').split('\n').filter(Boolean);

  test('no record, with no init and no ignore rule of the user', () => {
    const project = gated();
    refuseThenApprove(project);

    expectPush(project);

    expect(published(project)).toEqual([]);
  });

  test("under records: committed, the approving receipt alone, with no code or reviewer's prose", () => {
    const project = gated({ config: { records: 'committed' } });
    const { refused, approved } = refuseThenApprove(project);

    expectPush(project);

    expect(published(project)).toEqual([`.ai/codex/${approved}-receipt.json`]);
    const [first, second] = [refused, approved].map((name) =>
      statementIn(project.read(`.ai/codex/${name}-receipt.json`)),
    );
    expect(first + second).not.toContain('quoted-by-the-reviewer');
    expect(JSON.parse(first).predicate.findings).toEqual([
      { id: 'F1', severity: 'high', path: 'app.js', line: 1 },
    ]);
    expect(project.shipGate('log', '--markdown').stdout).toContain('quoted-by-the-reviewer');
  });
});

describe.each(['local', 'committed'])('Prettier, under records: %s', (records) => {
  test.each(['with', 'without'])('leaves the records alone %s init', (init) => {
    const project = gated({
      config: { records, proof: `node ${JSON.stringify(prettier)} --check .` },
      files: {
        'package.json': '{ "devDependencies": { "prettier": "*" } }\n',
        '.editorconfig': '[*.json]\nindent_style = tab\n[.prettierrc]\nmax_line_length = 20\n',
      },
    });
    const format = () => project.run(process.execPath, [prettier, '--write', '.']);
    if (init === 'with') {
      project.remove('.git/hooks/pre-push');
      expect(project.shipGate('init').exitCode).toBe(0);
    }
    const answer = '{\n  "verdict": "APPROVED",\n  "summary": "*  Read.",\n  "findings": []\n}\n';
    project.reviewer.will({ answer }, { answer });
    format();
    approve(project);
    // The proof of the second round meets the records of the first.
    project.write({ 'app.js': 'two;\n' });
    approve(project);
    const texts = () => recordFiles(project).map((name) => project.read(`.ai/codex/${name}`));
    const before = texts();

    expect(format().exitCode).toBe(0);
    project.commit();

    expect(texts()).toEqual(before);
    expect(expectPush(project)).toContain('Ship gate open');
  });
});

test('records survive git clean, and count in another worktree', () => {
  const project = gated();
  const { approved } = refuseThenApprove(project);
  project.git('clean', '-fdxq');
  project.git('worktree', 'add', '--quiet', '../other');
  const other = inFolder(project, '../other');

  expect(recordFiles(project)).toEqual([]);
  expect(other.shipGate('--json').json.openedBy.name).toBe(approved);
  expectPush(other, 'origin', 'other');
  other.write({ 'app.js': `${QUOTED}\n` });
  expect(reasons(other)).toEqual(['not-approved']);
  expect(other.shipGate('review').stdout).toContain('quoted-by-the-reviewer');
});

test('no file hides a signed receipt', () => {
  const project = gated();
  project.write({ 'app.js': 'two\n' });
  project.commit();
  const approved = `.ai/codex/${approve(project).name}`;
  project.reviewer.will(refusal());
  const refused = `.ai/codex/${project.shipGate('review', '--full', '--json').json.name}`;
  expect(reasons(project)).toEqual(['refused-later']);

  for (const ending of ['.md', '-result.md', '-receipt.json']) {
    project.write({ [refused + ending]: project.read(approved + ending) });
  }
  expect(expectBlocked(project)).toContain('refused this content');
  project.write({ [`${refused}-receipt.json`]: '{' });
  expect(expectBlocked(project)).toContain('refused this content');
});

describe('a damaged record', () => {
  test.each([
    ['request', '.md', /Codex-Job: .*/, 'Codex-Job: other'],
    ['result', '-result.md', 'As scripted.', 'As edited.'],
  ])('the %s shuts the gate, and the fix restores it with no call', (_, ending, from, to) => {
    const project = gated();
    project.write({ 'app.js': 'two\n' });
    project.commit();
    const file = `.ai/codex/${approve(project, '--commit', 'HEAD').name}${ending}`;
    const whole = project.read(file);
    edit(project, file, from, to);

    expectFixClears(project);

    expect(project.read(file)).toBe(whole);
    expect(project.reviewer.calls).toHaveLength(1);
  });

  test('the receipt blocks nothing, and review restores it with no call', () => {
    const project = gated();
    project.write({ 'app.js': 'two\n' });
    project.commit();
    const file = `.ai/codex/${approve(project).name}-receipt.json`;
    const whole = project.read(file);
    project.write({ [file]: whole.slice(0, 100) });

    expectPush(project);
    approve(project);

    expect(project.read(file)).toBe(whole);
    expect(project.reviewer.calls).toHaveLength(1);
  });
});

test('a name that is used again by hand starts a new review, and the old one still counts', () => {
  const project = gated();
  project.write({ 'app.js': 'two\n' });
  project.git('tag', 'v1', project.commit());
  reviewByHand(project, 'login');
  expect(project.shipGate('consume', 'login').exitCode).toBe(0);

  project.write({ 'app.js': 'three\n' });
  project.commit();
  const { file, fingerprint } = reviewByHand(project, 'login');
  const answer = 'No defects found.';
  storeJob(project, { id: 'task-again', prompt: fingerprint, answer });
  edit(project, file, 'task-login', 'task-again');
  expect(reasons(project)).toEqual([]);
  expect(project.shipGate('consume', 'login').exitCode).toBe(0);
  project.git('clean', '-fdxq');

  expectPush(project, 'origin', 'main', 'v1');
});

test('ten times the approvals of one content are at most ten times the work', () => {
  const project = gated();
  project.write({ 'app.js': 'two\n' });
  project.commit();
  const { name } = approve(project);
  const originals = recordFiles(project).map((file) => [file, project.read(`.ai/codex/${file}`)]);
  project.write({
    '.git/hooks/pre-push': `#!/bin/sh\nexec node --require "$COUNTER" "${shipGateBin}" hook pre-push "$@"\n`,
  });
  project.env.COUNTER = join(import.meta.dirname, '../gate/count-work.cjs');

  function workWith(approvals) {
    for (let copy = 1; copy < approvals; copy++) {
      for (const [file, text] of originals) {
        const renamed = (words) => words.replaceAll(name, `${name}-${copy}`);
        // Receipts with the same text would be read only once.
        const padding = file.endsWith('.json') ? ' '.repeat(copy) : '';
        project.write({ [`.ai/codex/${renamed(file)}`]: renamed(text) + padding });
      }
    }
    const output = expectPush(project, 'origin', `main:with-${approvals}`);
    return JSON.parse(/^work: (.*)/m.exec(output)[1]);
  }
  const [few, many] = [workWith(100), workWith(1000)];

  expect(many.processes).toBe(few.processes);
  expect(many.parsed).toBeGreaterThan(1000);
  expect(many.parsed).toBeLessThanOrEqual(10.5 * few.parsed);
});

import { expect, test } from 'vitest';
import { edit } from '../helpers/plugin-jobs.ts';
import { approve, createProject, reasons, refusal } from '../helpers/reviews.ts';

function approveThenEdit() {
  const project = createProject();
  const { name, receipt } = approve(project);
  project.write({ 'app.js': 'unreviewed\n' });
  const now = project.shipGate('fingerprint').stdout.trim();
  return { project, stem: `.ai/codex/${name}`, old: receipt.fingerprint, now };
}

test('blocks when Reviewed-Fingerprint is edited to match', () => {
  const { project, stem, old, now } = approveThenEdit();
  edit(project, `${stem}.md`, `Reviewed-Fingerprint: ${old}`, `Reviewed-Fingerprint: ${now}`);
  expect(reasons(project)).toEqual(['content-changed']);
});

test('blocks an old record that is copied with the new fingerprint, with its receipt or without', () => {
  const { project, stem, old, now } = approveThenEdit();
  project.write({ '.ai/codex/copy.md': project.read(`${stem}.md`).replaceAll(old, now) });
  expect(reasons(project)).toEqual(['job-unproven']);

  project.write({ '.ai/codex/copy-receipt.json': project.read(`${stem}-receipt.json`) });
  expect(reasons(project)).toEqual(['content-changed']);
});

test('blocks a receipt that is rewritten for the new fingerprint', () => {
  const { project, stem, old, now } = approveThenEdit();
  const envelope = JSON.parse(project.read(`${stem}-receipt.json`));
  const statement = Buffer.from(envelope.payload, 'base64').toString().replaceAll(old, now);
  project.write({
    [`${stem}.md`]: project.read(`${stem}.md`).replaceAll(old, now),
    [`${stem}-receipt.json`]: JSON.stringify({
      ...envelope,
      payload: Buffer.from(statement).toString('base64'),
    }),
  });
  // Its name says that it is about the old content, so it is not even read.
  expect(reasons(project)).toEqual(['content-changed']);

  for (const ending of ['.md', '-receipt.json', '-result.md'])
    project.write({ [`.ai/codex/renamed${ending}`]: project.read(stem + ending) });
  expect(reasons(project)).toEqual(['job-unproven']);
});

test('blocks an invented job id', () => {
  const project = createProject();
  edit(
    project,
    `.ai/codex/${approve(project).name}.md`,
    /Codex-Job: .*/,
    'Codex-Job: task-invented',
  );
  expect(reasons(project)).toEqual(['job-unproven']);
});

test('blocks a refusal whose status and result are rewritten as an approval', () => {
  const project = createProject();
  project.reviewer.will(refusal());
  const stem = `.ai/codex/${project.shipGate('review', '--json').json.name}`;

  edit(project, `${stem}.md`, 'Review-Status: open', 'Review-Status: resolved');
  expect(reasons(project)).toEqual(['not-approved']);
  project.write({ [`${stem}-result.md`]: 'VERDICT: APPROVED' });
  expect(reasons(project)).toEqual(['job-unproven', 'not-approved']);
});

test('blocks when the approved fix is reverted, and does not ask about that content again', () => {
  const project = createProject();
  project.write({ 'app.js': 'bug\n' });
  project.reviewer.will(refusal());
  project.shipGate('review');
  project.write({ 'app.js': 'fixed\n' });
  approve(project);

  project.write({ 'app.js': 'bug\n' });

  expect(reasons(project)).toEqual(['not-approved']);
  expect(project.shipGate('review', '--json').json).toMatchObject({
    kind: 'unchanged',
    open: [{ id: 'F1' }],
  });
  project.shipGate('answer', 'F1', '--reject', 'The fix was worse.');
  expect(approve(project).receipt.earlier).toMatchObject([{ id: 'F1', status: 'closed' }]);
});

test('losing the private folder costs the list of files, and never the verdict', () => {
  const { project } = approveThenEdit();
  project.remove('.git/ship-gate');
  expect(project.shipGate('--json').json).toMatchObject({ open: false, changes: [] });

  project.write({ 'app.js': 'one\n' });
  expect(reasons(project)).toEqual([]);
});

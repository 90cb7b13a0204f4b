import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { atTerminal, createProject, reasons, refusal } from '../helpers/reviews.ts';
import { commitOn, receiptsAtHome, review, succeed } from './team.ts';

const HOME = '.git/ship-gate/records';

test('a decision reads no round on other content, and every file whose name does not say', () => {
  const project = createProject();
  commitOn(project, 'topic', { 'app.js': 'two\n' });
  const { name, receipt } = review(project, '--json').json;
  expect(name).toContain(`-r1-${receipt.tree.slice(0, 3)}.${receipt.fingerprint.slice(0, 3)}.`);
  const other = (id) => (id.startsWith('000') ? '111' : '000');
  const ending = `${other(receipt.tree)}.${other(receipt.fingerprint)}.abcdef`;

  project.write({ [`${HOME}/2020-01-01-old-r1-${ending}-receipt.json`]: 'Never read' });
  expect([reasons(project), reasons(project, '--commit', 'HEAD')]).toEqual([[], []]);

  project.write({ [`${HOME}/2020-01-01-old-r1-abcdef-receipt.json`]: 'Read' });
  expect(reasons(project, '--commit', 'HEAD')).toEqual(['malformed-record']);
});

test('a refusal counts under any name that a person gives it', () => {
  const project = createProject();
  commitOn(project, 'topic', { 'app.js': 'two\n' });
  succeed(review(project));
  const [approval] = receiptsAtHome(project);
  project.reviewer.will(refusal());
  atTerminal(project, 'ship-gate review --commit HEAD --another-round');
  const refused = receiptsAtHome(project).find((name) => name !== approval);
  project.remove('.ai');

  renameSync(project.path(`${HOME}/${refused}`), project.path(`${HOME}/v1.2.3-receipt.json`));

  expect(reasons(project, '--commit', 'HEAD')).toContain('refused-later');
});

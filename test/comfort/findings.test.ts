import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { createProject, refusal } from '../helpers/reviews.ts';

test('an answer that quotes a masked value is stored masked, also once the file is mended', () => {
  const [kept, removed] = [1, 2].map((digit) => `${randomBytes(12).toString('hex')}Q${digit}`);
  const holding = (value) => `const password = "${value}";\n`;
  const project = createProject({ files: { 'app.js': holding(kept), 'old.js': holding(removed) } });
  project.write({ 'app.js': `${holding(kept)}two\n`, 'old.js': 'gone\n' });
  project.reviewer.will(refusal());
  project.shipGate('review');
  project.write({ 'app.js': 'mended\n' });

  const { file } = project.shipGate(
    'answer',
    'F1',
    '--reject',
    `Is ${kept}, was ${removed}`,
    '--json',
  ).json;

  for (const text of [project.read(file), project.shipGate('log').stdout])
    expect(text).toMatch(/Is \[secret \d\], was \[secret \d\]/);
});

test('a finding at ./app.js has its source lines', () => {
  const project = createProject();
  project.write({ 'app.js': 'the line in question\n' });
  project.reviewer.will(refusal({ path: './app.js' }));

  expect(project.shipGate('review').stdout).toContain('the line in question');
  expect(project.shipGate('log', '--open').stdout).toContain('the line in question');
});

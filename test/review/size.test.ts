import { expect, test } from 'vitest';
import { createRepository } from '../helpers/repository.ts';
import { approve, createProject, reasons, recordFiles, refusal } from '../helpers/reviews.ts';
import { review } from './shown.ts';

const lines = (count, text) =>
  Array.from({ length: count }, (_, index) => `${text} ${index};\n`).join('');

test('a long change is split into parts that hold every line, and all must approve', () => {
  const project = createProject({ config: { review: { maxPartBytes: 2000, maxParts: 12 } } });
  project.write({
    'app.js': lines(300, 'first'),
    'min.js': `${'é'.repeat(1500)}\n`,
    'z.js': lines(50, 'last'),
  });
  project.reviewer.will({}, refusal({ path: 'z.js' }));

  expect(project.shipGate('review').exitCode).toBe(1);

  const prompts = project.reviewer.calls.map(({ prompt }) => prompt);
  const added = prompts
    .join('')
    .match(/^\+.*/gm)
    .map((line) => line.slice(1));
  expect(prompts.length).toBeGreaterThan(2);
  expect(added.join('')).toBe(
    ['app.js', 'min.js', 'z.js'].map(project.read).join('').replaceAll('\n', ''),
  );

  project.shipGate('answer', 'F1', '--reject', 'It is right.');
  approve(project);
  const asked = project.reviewer.calls
    .slice(prompts.length)
    .filter(({ earlier }) => earlier.length > 0);
  expect(asked).toMatchObject([{ files: expect.arrayContaining(['z.js']) }]);
  expect(reasons(project)).toEqual([]);
});

test('past maxParts it refuses with the sizes, and calls nobody', () => {
  const project = createProject({ config: { review: { maxPartBytes: 1000, maxParts: 2 } } });
  project.write({ 'generated.js': lines(500, 'generated') });

  const { exitCode, stderr } = project.shipGate('review');

  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/does not fit in 2 parts of 1 kB[\s\S]*8 kB +generated\.js/);
  expect(project.reviewer.calls).toEqual([]);
});

test('a very large binary is named, and a very large text is refused', () => {
  const project = createProject({ config: { review: { maxParts: 1000 } } });
  project.write({ 'video.bin': Buffer.alloc(33 * 2 ** 20) });
  project.commit();
  project.remove('video.bin');
  expect(review(project, '--commit', 'HEAD').named).toEqual([{ path: 'video.bin', why: 'binary' }]);

  project.write({ 'dump.sql': Buffer.alloc(33 * 2 ** 20, 'insert;\n') });
  expect(project.shipGate('review', '--json').json.error.code).toBe('too-large');
});

test('--dry-run shows the prompt and the sizes, and calls, proves and records nothing', () => {
  const project = createProject({ config: { proof: 'exit 1' } });
  project.write({ 'app.js': 'two\n', 'logo.png': Buffer.alloc(99) });

  const { exitCode, stdout } = project.shipGate('review', '--dry-run');

  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /\+two[\s\S]*Base: commit \w{12}[\s\S]*Prompts: [\d,]+ bytes\n.*logo\.png \(binary\)/,
  );
  expect(project.reviewer.calls).toEqual([]);
  expect(recordFiles(project)).toEqual([]);
});

test('an empty diff is no review', () => {
  const repository = createRepository();
  expect(repository.shipGate('review', '--json').json.error.code).toBe('nothing-to-review');
});

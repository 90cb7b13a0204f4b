import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { openRepository } from '../../packages/core/src/index.ts';
import { createRepository } from '../helpers/repository.ts';

test('one git answers questions that overlap, each with its own object', async () => {
  const files = { large: randomBytes(300_000), empty: '', header: `${'1'.repeat(40)} blob 3\n` };
  const folder = createRepository(files);
  const ids = Object.keys(files).map((path) => folder.git('rev-parse', `HEAD:${path}`));
  const repository = await openRepository({ cwd: folder.root });

  const [missing, blobs, head] = await repository.withOneGit(() =>
    Promise.all([
      repository.resolveCommit('abc commit 12'),
      repository.readBlobs([...ids, ...ids]),
      repository.resolveCommit('HEAD'),
    ]),
  );

  const contents = Object.values(files).map((content) => Buffer.from(content).toString('hex'));
  expect(blobs.map((bytes) => bytes.toString('hex'))).toEqual([...contents, ...contents]);
  expect([missing, head]).toEqual([undefined, folder.git('rev-parse', 'HEAD')]);
});

test('a question that kills git fails, and the next one is answered', async () => {
  const folder = createRepository({ 'app.js': 'one\n' });
  const repository = await openRepository({ cwd: folder.root });

  await repository.withOneGit(async () => {
    await expect(repository.resolveCommit('@{upstream}')).rejects.toThrow('no upstream');
    expect(await repository.resolveCommit('HEAD')).toBe(folder.git('rev-parse', 'HEAD'));
  });
});

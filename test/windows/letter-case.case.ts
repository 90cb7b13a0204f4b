import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import { expectSuccess } from '../hooks/pushes.ts';

test('on a disk that ignores case, staging a new file in a renamed folder keeps the fingerprint', () => {
  const disk = createRepository({ 'Src/Lib/a.js': 'a\n' });
  disk.git('config', 'core.ignoreCase', 'true');
  renameSync(disk.path('Src'), disk.path('src'));
  disk.write({ 'src/b.js': 'b\n', 'src/Lib/New/c.js': 'c\n' });
  const repository = openFolder(join(scratchFolder(), 'mounted'), disk.env);
  mkdirSync(repository.root);
  expectSuccess(
    disk.run('/usr/bin/python3', [
      join(import.meta.dirname, 'ignore-case.py'),
      disk.root,
      repository.root,
    ]),
  );
  onTestFinished(() => expectSuccess(disk.run('umount', [repository.root])));
  const before = repository.shipGate('fingerprint').output;
  expect(
    repository.run(process.execPath, [shipGateBin, 'fingerprint'], { env: { PATH: '' } }).output,
  ).toBe(before);

  repository.git('add', '--all');

  expect(repository.git('ls-files')).toBe('Src/Lib/New/c.js\nSrc/Lib/a.js\nSrc/b.js');
  expect(repository.shipGate('fingerprint').output).toBe(before);
});

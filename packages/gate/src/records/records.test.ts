import { mkdirSync, renameSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { openRepository } from '@ship-gate/core';
import { describe, expect, test } from 'vitest';
import { createRepository } from '../../../../test/helpers/repository.ts';
import { MAX_RECORD } from './folder.ts';
import { loadResult } from './result-file.ts';
import { openStore } from './store.ts';

const OPEN = 'Review-Status: open\n';
const inFolder = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`.ai/codex/${name}`, text]));

describe.each(['on disk', 'in a commit'])('%s', (place) => {
  async function open(project) {
    const commit = place === 'on disk' ? undefined : project.commit();
    if (commit) project.remove('.ai');
    const store = openStore(await openRepository({ cwd: project.root }));
    return {
      records: () => store.list(commit),
      result: (result) =>
        loadResult(store, { file: '.ai/codex/a.md', request: { result } }, commit),
    };
  }
  const create = (files) => createRepository(inFolder(files), { commit: false });

  test('a request is Markdown with a field, directly in the folder, that is no result', async () => {
    const project = create({
      'a.md': 'Codex-Result: answer.md',
      'answer.md': `${OPEN}Codex-Result: b.MD`,
      'b.MD': Buffer.from(`\ufeff${OPEN}`, 'utf16le'),
      'b-result.md': OPEN,
      'c.markdown': Buffer.from(`Prüfe das\n${OPEN}`, 'latin1'),
      'self.md': 'Codex-Result: self.md',
      '._a.md': Buffer.from([0, 5, 22, 7]),
      'README.md': '# Reviews',
      'notes.txt': OPEN,
      'plans/plan.md': OPEN,
    });
    const records = await (await open(project)).records();
    expect(records.map(({ name }) => name).sort()).toEqual(['a', 'b', 'c', 'self']);
  });

  test.each([
    ['malformed-record', (file) => writeFileSync(file, Buffer.from(OPEN, 'utf16le'))],
    ['malformed-record', (file) => symlinkSync('other.txt', file)],
    ['too-large', (file) => [writeFileSync(file, ''), truncateSync(file, MAX_RECORD + 1)]],
  ])('a request that cannot be read is an error that names it: %s', async (code, make) => {
    const project = create({ 'other.txt': OPEN });
    make(project.path('.ai/codex/a.md'));
    await expect((await open(project)).records()).rejects.toMatchObject({
      code,
      message: expect.stringContaining('.ai/codex/a.md'),
    });
  });

  test('a result is found from the root or from the request, and nowhere outside', async () => {
    const project = create({ 'r.md': 'Yes', 'blank.md': ' \n', 'sub/r.md': 'Yes' });
    project.write({ '../outside/r.md': 'Outside' });
    symlinkSync('r.md', project.path('.ai/codex/link.md'));
    symlinkSync(project.path('../outside'), project.path('.ai/codex/out'));
    const { result } = await open(project);

    const inside = [
      'r.md',
      './r.md',
      'sub/r.md',
      '.ai\\codex\\r.md',
      project.path('.ai/codex/r.md'),
    ];
    for (const path of inside) expect(await result(path), path).toEqual({ text: 'Yes' });
    expect((await result('blank.md')).problem).toMatch(/is blank/);
    const outside = [
      ...['../outside/r.md', '..\\outside\\r.md', 'sub/../../../../outside/r.md'],
      ...[project.path('../outside/r.md'), 'C:/r.md', 'link.md', 'out/r.md'],
      ...['sub', '.', 'r.md/', 'r.md\0', ':/r.md', 'x'.repeat(1000)],
    ];
    for (const path of outside) expect((await result(path)).problem, path).toMatch(/not a regular/);
  });
});

test.each(['.ai', '.ai/codex'])('records are not read through a link at %s', async (folder) => {
  const project = createRepository({}, { commit: false });
  mkdirSync(project.path('.ai/codex'), { recursive: true });
  renameSync(project.path(folder), project.path('../elsewhere'));
  symlinkSync(project.path('../elsewhere'), project.path(folder));
  await expect(openStore(await openRepository({ cwd: project.root })).list()).rejects.toMatchObject(
    {
      code: 'malformed-record',
    },
  );
});

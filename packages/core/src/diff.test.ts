import { expect, test } from 'vitest';
import { diffSnapshots } from './diff.ts';

const file = { path: 'a', mode: '100644', id: '1' };
const submodule = { ...file, mode: '160000' };

test.each([
  ['modified', file, { id: '2' }],
  ['modified', file, { id: '2', mode: '100755' }],
  ['executable', file, { mode: '100755' }],
  ['not-executable', { ...file, mode: '100755' }, { mode: '100644' }],
  ['type-changed', file, { mode: '120000' }],
  ['type-changed', submodule, { mode: '100644' }],
  ['submodule', submodule, { id: '2' }],
  ['submodule', submodule, { fingerprint: 'f' }],
])('says %s when %j gets %j', (kind, entry, change) => {
  const changes = diffSnapshots({ entries: [entry] }, { entries: [{ ...entry, ...change }] });

  expect(changes).toEqual([{ path: 'a', kind }]);
});

test('lists added and deleted paths together, in the order of their bytes', () => {
  const at = (...paths) => ({ entries: paths.map((path) => ({ ...file, path })) });

  expect(diffSnapshots(at('a/b', 'same', '\u{1f600}'), at('a.b', 'same', '\uff5e'))).toEqual([
    { path: 'a.b', kind: 'added' },
    { path: 'a/b', kind: 'deleted' },
    { path: '\uff5e', kind: 'added' },
    { path: '\u{1f600}', kind: 'deleted' },
  ]);
});

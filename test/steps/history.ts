// Histories with signed receipts, made in-process: git writes the commits, and no reviewer runs.
import { stringify } from 'yaml';
import { tree } from '../../packages/core/src/index.ts';
import { audit, checkGate } from '../../packages/gate/src/index.ts';
import { ensureSigningKey, sealReceipt } from '../../packages/gate/src/records/index.ts';
import { pathsDigest } from '../../packages/gate/src/steps/index.ts';
import { APPROVED, at, receiptFor } from '../helpers/records.ts';
import { createRepository } from '../helpers/repository.ts';

export const CONFIG = '.ship-gate.yaml';

/** A file of ten numbered lines, with some replaced. Edits to lines 0, 5 and 9 merge cleanly. */
export const text = (edits = {}) =>
  Array.from({ length: 10 }, (_, line) => `${edits[line] ?? `line ${line}`}\n`).join('');

/** `first` is the commit that has the config, and the remote's `main` starts there. */
export async function createHistory(settings = {}, files = {}, init = []) {
  const repository = createRepository({}, { commit: false, init });
  const cwd = repository.root;
  const key = await ensureSigningKey();
  const config = (more = {}) =>
    stringify({
      audit: true,
      review: { carryOverRebase: true },
      signers: [{ name: 'Test', key: key.publicKey }],
      ...settings,
      ...more,
    });
  const filesOf = new Map();
  let made = 0;

  /** A commit with the files of its first parent and `edits`, in which null deletes. */
  function commit(parents, edits = {}) {
    const [first, ...others] = [parents].flat();
    const data = (content) => `data ${Buffer.byteLength(content)}\n${content}\n`;
    const input = [
      `commit refs/made/${++made}\nmark :1\ncommitter T <t@example.com> ${made} +0000\n${data(`${made}`)}`,
      first ? `from ${first}\n` : '',
      ...others.map((parent) => `merge ${parent}\n`),
      ...Object.entries(edits).map(([path, content]) =>
        content === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(content)}`,
      ),
      '\nget-mark :1\n',
    ].join('');
    const { stdout, stderr } = repository.run('git', ['fast-import', '--quiet'], { input });
    if (stderr) throw new Error(stderr);
    filesOf.set(stdout.trim(), { ...filesOf.get(first), ...edits });
    return stdout.trim();
  }

  /** Signs an approval of the change from `base` to `subject`, and returns its file. */
  async function approve(base, subject, { answer = APPROVED, signer = key, ...fields } = {}) {
    const [before, after] = [filesOf.get(base), filesOf.get(subject)];
    const paths = Object.keys({ ...before, ...after }).filter(
      (path) => (before[path] ?? null) !== (after[path] ?? null),
    );
    const since = { kind: 'commit', commit: base };
    const receipt = receiptFor(answer, {
      fingerprint: '0'.repeat(64),
      tree: await tree({ cwd, commit: subject }),
      aiCode: { disk: '', git: '' },
      commit: subject,
      head: subject,
      mergeBase: base,
      base: since,
      since,
      changedPaths: pathsDigest(paths),
      completedAt: at(++made),
      ...fields,
    });
    const file = `.git/ship-gate/records/r${made}-receipt.json`;
    repository.write({ [file]: sealReceipt(receipt, signer) });
    return file;
  }

  function setMain(tip) {
    repository.write({ '.git/refs/remotes/origin/main': `${tip}\n` });
    return tip;
  }

  const first = commit([], { [CONFIG]: config(), 'a.js': text(), 'b.js': text(), ...files });
  repository.git('remote', 'add', 'origin', '/nowhere');
  repository.write({ [CONFIG]: config() });
  setMain(first);
  return {
    ...repository,
    first,
    config,
    commit,
    approve,
    setMain,
    /** A commit that was approved as a change from its parent. */
    async reviewed(parent, edits, fields) {
      const id = commit(parent, edits);
      await approve(parent, id, fields);
      return id;
    },
    /** How CI finds `tip` covered as a change to `target`, or why not. */
    judge: async (tip, target, options) =>
      outcome(await checkGate({ cwd, commit: tip, policy: target, ...options })),
    /** The same for a deploy, with no policy. */
    release: async (tip) => outcome(await checkGate({ cwd, commit: tip })),
    audit: (tip) => audit({ cwd, to: setMain(tip) }),
    covers: async (tip) => (await audit({ cwd, to: setMain(tip) })).steps.map(({ cover }) => cover),
  };
}

function outcome({ open, steps, reasons }) {
  if (!open) return `blocked: ${[...new Set(reasons.map(({ code }) => code))].join(', ')}`;
  return steps?.map(({ cover }) => cover).join(', ') ?? 'matches';
}

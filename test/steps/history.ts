// Histories with signed receipts, made in-process. Git reads them, and no reviewer runs.
// Each is the same on every run, down to its ids.
import { createPrivateKey, createPublicKey, hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { stringify } from 'yaml';
import {
  aiCodeDigest,
  identifyCommit,
  isAiCode,
  openRepository,
} from '../../packages/core/src/index.ts';
import { audit, checkGate } from '../../packages/gate/src/index.ts';
import { parseReceipt } from '../../packages/gate/src/records/envelope.ts';
import { SHARED_REF, sealReceipt, sharedPath } from '../../packages/gate/src/records/index.ts';
import { pathsDigest } from '../../packages/gate/src/steps/index.ts';
import { scratchFolder } from '../helpers/environment.ts';
import { APPROVED, at, receiptFor } from '../helpers/records.ts';
import { openFolder } from '../helpers/repository.ts';

export const CONFIG = '.ship-gate.yaml';

/** A file of ten numbered lines, with some replaced. Edits to lines 0, 5 and 9 merge cleanly. */
export const text = (edits = {}) =>
  Array.from({ length: 10 }, (_, line) => `${edits[line] ?? `line ${line}`}\n`).join('');

export const FEATURE = { 'a.js': text({ 0: 'feature' }) };
export const FIX = { 'a.js': text({ 9: 'fix' }) };
export const BOTH = { 'a.js': text({ 0: 'feature', 9: 'fix' }) };
export const OVERRIDE = {
  kind: 'override',
  outcome: 'overridden',
  confirmed: { by: 'A Person', actions: ['override'] },
};

const PKCS8_ED25519 = '302e020100300506032b657004220420';

export function keyOf(name) {
  const key = Buffer.from(PKCS8_ED25519 + hash('sha256', name), 'hex');
  const privateKey = createPrivateKey({ key, format: 'der', type: 'pkcs8' });
  const { x } = createPublicKey(privateKey).export({ format: 'jwk' });
  return { privateKey, publicKey: `ed25519:${x}` };
}

const key = keyOf('Test');
const keyFile = join(process.env.HOME, '.config/ship-gate/signing-key.pem');
mkdirSync(dirname(keyFile), { recursive: true });
writeFileSync(keyFile, key.privateKey.export({ format: 'pem', type: 'pkcs8' }), { mode: 0o600 });

/** An empty repository, and a way to put objects in it without starting git. */
function createObjectStore(objectFormat) {
  const repository = openFolder(scratchFolder(), process.env);
  const extension = objectFormat === 'sha1' ? '' : `[extensions]\nobjectFormat = ${objectFormat}\n`;
  repository.write({
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.git/config': `[core]\nrepositoryFormatVersion = 1\n${extension}[remote "origin"]\nurl = /nowhere\n`,
  });
  const written = new Set();

  function put(type, body) {
    const object = Buffer.from(`${type} ${body.length}\0${body}`, 'latin1');
    const id = hash(objectFormat, object);
    const path = `.git/objects/${id.slice(0, 2)}/${id.slice(2)}`;
    if (!written.has(id)) repository.write({ [path]: deflateSync(object, { memLevel: 1 }) });
    written.add(id);
    return id;
  }

  /** A file is its text, or `{ mode, text }`. */
  function putTree(files) {
    const heads = new Set(Object.keys(files).map((path) => path.replace(/\/.*/, '/')));
    const entries = [...heads].sort().map((head) => {
      const inside = Object.entries(files).flatMap(([path, file]) =>
        path.startsWith(head) ? [[path.slice(head.length), file]] : [],
      );
      const [mode, id] = head.endsWith('/')
        ? ['40000', putTree(Object.fromEntries(inside))]
        : [files[head].mode ?? '100644', put('blob', files[head].text ?? files[head])];
      return `${mode} ${head.replace('/', '')}\0${Buffer.from(id, 'hex').toString('latin1')}`;
    });
    return put('tree', entries.join(''));
  }
  return { ...repository, put, putTree };
}

const only = (files, isKept) => Object.fromEntries(Object.entries(files).filter(isKept));

/** `first` is the commit that has the config, and the remote's `main` starts there. */
export async function createHistory(settings = {}, files = {}, objectFormat = 'sha1') {
  const { put, putTree, ...repository } = createObjectStore(objectFormat);
  const cwd = repository.root;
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
  let shared;

  /** A commit with the files of its first parent and `edits`, in which null deletes. */
  function commit(parents, edits = {}) {
    const ids = [parents].flat();
    const all = only({ ...filesOf.get(ids[0]), ...edits }, ([, file]) => file !== null);
    const lines = [
      `tree ${putTree(all)}`,
      ...ids.map((parent) => `parent ${parent}`),
      ...['author', 'committer'].map((role) => `${role} T <t@example.com> ${made + 1} +0000`),
    ];
    const id = put('commit', `${lines.join('\n')}\n\n${++made}\n`);
    filesOf.set(id, all);
    return setRef('refs/newest', id);
  }

  /** Signs an approval of the change from `base` to `subject`, and returns its file. */
  async function approve(base, subject, { answer = APPROVED, signer = key, ...fields } = {}) {
    const [before, after] = [filesOf.get(base), filesOf.get(subject)];
    const paths = Object.keys({ ...before, ...after }).filter(
      (path) => before[path] !== after[path],
    );
    const hasAiCode = Object.keys(after).some(isAiCode);
    const identity = hasAiCode && (await identifyCommit(await openRepository({ cwd }), subject));
    const aiCode = identity ? aiCodeDigest(identity.aiCode) : '';
    const since = { kind: 'commit', commit: base };
    const receipt = receiptFor(answer, {
      fingerprint: '0'.repeat(64),
      tree: putTree(only(after, ([path]) => !path.startsWith('.ai/'))),
      aiCode: { disk: aiCode, git: aiCode },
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

  /** Moves a receipt from the git folder to the shared ref. */
  function share(file, edit = (receipt) => receipt) {
    const receipt = parseReceipt(repository.read(file), file);
    const text = edit(receipt.text);
    const path = sharedPath({ objectFormat }, { name: `r${made}`, receipt: { ...receipt, text } });
    repository.remove(file);
    shared = setRef(SHARED_REF, commit(shared ?? [], { [path]: text }));
  }

  function setRef(ref, id) {
    repository.write({ [`.git/${ref}`]: `${id}\n` });
    return id;
  }
  const setMain = (tip) => setRef('refs/remotes/origin/main', tip);

  const first = commit([], { [CONFIG]: config(), 'a.js': text(), 'b.js': text(), ...files });
  repository.write({ [CONFIG]: config() });
  setMain(first);
  return {
    ...repository,
    first,
    config,
    commit,
    approve,
    setMain,
    share,
    /** Makes `id` the HEAD, and writes its files. */
    checkOut(id) {
      repository.write(filesOf.get(id));
      return setRef('refs/heads/main', id);
    },
    /** The same as `release`, for the working tree. */
    check: async (options) => outcome(await checkGate({ cwd, ...options })),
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

/** A feature and a fix, each approved on the first commit. The fix has landed. */
export async function twoChanges(settings, files, objectFormat) {
  const history = await createHistory(settings, files, objectFormat);
  const feature = await history.reviewed(history.first, FEATURE);
  const fix = history.setMain(await history.reviewed(history.first, FIX));
  return { ...history, feature, fix };
}

function outcome({ open, steps, reasons }) {
  if (!open) return `blocked: ${[...new Set(reasons.map(({ code }) => code))].join(', ')}`;
  return steps?.map(({ cover }) => cover).join(', ') ?? 'matches';
}

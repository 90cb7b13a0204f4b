import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import type { Entry, Mode, Snapshot } from './entry.ts';
import { ShipGateError } from './error.ts';
import type { Options } from './options.ts';
import { decodePath, encodePath, pathBytes } from './path.ts';

export interface Repository extends Pick<Options, 'signal' | 'onProgress'> {
  root: string;
  gitDir: string;
  commonDir: string;
  objectFormat: 'sha1' | 'sha256';
  hasGit: boolean;
  resolveCommit(revision: string): Promise<string | undefined>;
  currentBranch(): Promise<string | undefined>;
  listFolder(commit: string, folder: string): Promise<Entry[]>;
  readBlobs(ids: readonly string[]): Promise<Buffer[]>;
}

export function childEnvironment(): NodeJS.ProcessEnv {
  const location =
    /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|NAMESPACE|ALTERNATE_OBJECT_DIRECTORIES)$/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !location.test(name)));
}

export function git(
  where: { root: string; signal?: AbortSignal },
  args: readonly string[],
  options: { input?: Buffer | string; env?: Record<string, string>; okExitCodes?: number[] } = {},
): Promise<Buffer> {
  return new Promise((done, fail) => {
    const env = {
      ...childEnvironment(),
      GIT_NO_REPLACE_OBJECTS: '1',
      GIT_OPTIONAL_LOCKS: '0',
      ...options.env,
    };
    const child = spawn('git', ['-c', 'core.fsmonitor=', ...args], {
      cwd: where.root,
      env,
      signal: where.signal,
    });
    const out: Buffer[] = [];
    let said = '';
    child.stdout.on('data', (chunk) => out.push(chunk));
    child.stderr.on('data', (chunk) => {
      said += chunk;
    });
    child.stdin.on('error', () => {}).end(options.input);
    child.on('error', (cause) =>
      fail(
        new ShipGateError(where.signal?.aborted ? 'aborted' : 'git-failed', cause.message, {
          cause,
        }),
      ),
    );
    child.on('close', (code) => {
      if (code === 0 || options.okExitCodes?.includes(code ?? -1)) done(Buffer.concat(out));
      else
        fail(
          new ShipGateError(
            /not a git repo/.test(said) ? 'not-a-repository' : 'git-failed',
            `git ${args[0]} failed: ${said.trim()}`,
          ),
        );
    });
  });
}

function parse(out: Buffer, idAt: number): Entry[] {
  return out
    .toString('latin1')
    .split('\0')
    .slice(0, -1)
    .map((line) => {
      const tab = line.indexOf('\t');
      const fields = line.slice(0, tab).split(' ');
      return {
        path: decodePath(line.slice(tab + 1)),
        mode: fields[0] as Mode,
        id: fields[idAt] ?? '',
      };
    });
}
const covered = ({ path }: Entry) => !path.startsWith('.ai/');

export async function openRepository(options: Options = {}): Promise<Repository> {
  const { signal, onProgress } = options;
  const cwd = resolve(options.cwd ?? '.');
  const out = await git({ root: cwd, signal }, [
    'rev-parse',
    '--show-toplevel',
    '--absolute-git-dir',
    '--git-common-dir',
    '--show-object-format',
  ]);
  const [root = '', gitDir = '', common = '', format] = out.toString().split('\n');
  const where = { root, signal };
  const line = async (args: string[]) =>
    (await git(where, args, { okExitCodes: [1, 128] })).toString().trim() || undefined;
  return {
    root,
    gitDir,
    commonDir: resolve(cwd, common),
    objectFormat: format === 'sha256' ? 'sha256' : 'sha1',
    hasGit: true,
    signal,
    onProgress,
    resolveCommit: (revision) =>
      line(['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`]),
    currentBranch: () => line(['branch', '--show-current']),
    listFolder: async (commit, folder) =>
      parse(
        await git(where, ['ls-tree', '-z', commit, ...(folder ? [`${folder}/`] : [])]),
        2,
      ).filter(({ mode }) => mode[0] === '1'),
    async readBlobs(ids) {
      const all = await git(where, ['cat-file', '--batch'], {
        input: ids.map((id) => `${id}\n`).join(''),
      });
      let at = 0;
      return ids.map(() => {
        const start = all.indexOf(10, at) + 1;
        const size = Number(all.toString('latin1', at, start).split(' ')[2]);
        at = start + size + 1;
        return all.subarray(start, start + size);
      });
    },
  };
}

export function blobId(bytes: Uint8Array, objectFormat: 'sha1' | 'sha256'): string {
  return createHash(objectFormat).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

function treeId(entries: readonly Entry[], format: string): string {
  let next = 0;
  function folder(prefix: string): string {
    let body = '';
    for (let entry = entries[next]; entry?.path.startsWith(prefix); entry = entries[next]) {
      const slash = entry.path.indexOf('/', prefix.length);
      const name = encodePath(entry.path.slice(prefix.length, slash < 0 ? undefined : slash));
      if (slash < 0) next++;
      const [mode, id] =
        slash < 0 ? [entry.mode, entry.id] : ['40000', folder(entry.path.slice(0, slash + 1))];
      body += `${mode} ${name}\0${Buffer.from(id, 'hex').toString('latin1')}`;
    }
    return createHash(format).update(`tree ${body.length}\0${body}`, 'latin1').digest('hex');
  }
  return folder('');
}

function snapshotOf(entries: Entry[], format: string): Snapshot {
  const lines = [
    treeId(entries, format),
    ...entries.filter(({ mode }) => mode.startsWith('100')).map(({ id }) => id),
  ];
  return {
    fingerprint: createHash('sha256')
      .update(`${lines.join('\n')}\n`)
      .digest('hex'),
    entries,
  };
}

export async function snapshotWorkingTree(repository: Repository): Promise<Snapshot> {
  const { root, objectFormat } = repository;
  const listed = await git(repository, ['ls-files', '-z', '-co', '--exclude-standard']);
  const entries: Entry[] = [];
  for (const raw of [...new Set(listed.toString('latin1').split('\0'))].sort()) {
    if (!raw || raw.startsWith('.ai/')) continue;
    const path = decodePath(raw).replace(/\/$/, '');
    const file = pathBytes(join(root, path));
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink())
      entries.push({
        path,
        mode: '120000',
        id: blobId(fs.readlinkSync(file, 'buffer'), objectFormat),
      });
    else if (stats?.isFile())
      entries.push({
        path,
        mode: stats.mode & 0o100 ? '100755' : '100644',
        id: blobId(fs.readFileSync(file), objectFormat),
      });
    else if (fs.existsSync(join(root, path, '.git')))
      entries.push({
        path,
        mode: '160000',
        id: (await git({ root: join(root, path) }, ['rev-parse', 'HEAD'])).toString().trim(),
      });
  }
  return snapshotOf(entries, objectFormat);
}

async function entriesOf(repository: Repository, revision: string): Promise<Entry[]> {
  const commit = await repository.resolveCommit(revision);
  if (!commit) throw new ShipGateError('unknown-commit', `${revision} is not a commit.`);
  return parse(await git(repository, ['ls-tree', '-rz', commit]), 2).filter(covered);
}

export async function snapshotCommit(repository: Repository, commit: string): Promise<Snapshot> {
  return snapshotOf(await entriesOf(repository, commit), repository.objectFormat);
}

export async function treeOfCommit(repository: Repository, commit: string): Promise<string> {
  return treeId(await entriesOf(repository, commit), repository.objectFormat);
}

export async function captureTree(
  repository: Repository,
  { objects }: { objects?: string } = {},
): Promise<{ id: string; entries: readonly Entry[] }> {
  const { withDir } = await import('tmp-promise');
  return withDir(
    async ({ path }) => {
      const env = {
        GIT_INDEX_FILE: join(path, 'index'),
        GIT_OBJECT_DIRECTORY: objects ?? path,
        GIT_ALTERNATE_OBJECT_DIRECTORIES: join(repository.commonDir, 'objects'),
      };
      const index = join(repository.gitDir, 'index');
      if (fs.existsSync(index)) fs.cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
      await git(repository, ['add', '--all'], { env });
      await git(repository, ['rm', '-rqf', '--cached', '--ignore-unmatch', '.ai/'], { env });
      const id = (await git(repository, ['write-tree'], { env })).toString().trim();
      return { id, entries: parse(await git(repository, ['ls-files', '-sz'], { env }), 1) };
    },
    { unsafeCleanup: true },
  );
}

export async function snapshot(options: Options & { commit?: string } = {}): Promise<Snapshot> {
  const repository = await openRepository(options);
  return options.commit === undefined
    ? snapshotWorkingTree(repository)
    : snapshotCommit(repository, options.commit);
}

export async function fingerprint(options?: Options & { commit?: string }): Promise<string> {
  return (await snapshot(options)).fingerprint;
}

export async function tree(options: Options & { commit?: string } = {}): Promise<string> {
  const repository = await openRepository(options);
  return options.commit === undefined
    ? (await captureTree(repository)).id
    : treeOfCommit(repository, options.commit);
}

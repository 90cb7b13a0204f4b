// Merges of trees, in a bare repository of our own. A merge driver or a `merge=union` attribute,
// whether the user's, the system's or the project's, could make a conflict vanish.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { alternates, git, type Repository, ShipGateError } from '@ship-gate/core';
import { parseChanges, RAW_DIFF } from './contents.ts';

const NOBODY = 'ship-gate <ship-gate@invalid> 0 +0000';

interface Scratch {
  run: (args: string[], okExitCodes?: number[]) => Promise<Buffer>;
  write: (type: 'tree' | 'commit', body: Buffer) => string;
  canMerge: boolean;
}

export class Merges {
  #scratch: Promise<Scratch> | undefined;
  #remove: (() => Promise<void>) | undefined;
  #results = new Map<string, string | undefined>();
  readonly #repository: Repository;
  readonly #madeTrees: ReadonlyMap<string, Buffer>;

  constructor(repository: Repository, madeTrees: ReadonlyMap<string, Buffer>) {
    this.#repository = repository;
    this.#madeTrees = madeTrees;
  }

  /** The tree that merging `theirs` into `ours` over `base` gives. Undefined on a conflict. */
  async merge(base: string, ours: string, theirs: string): Promise<string | undefined> {
    const key = `${base} ${ours} ${theirs}`;
    if (!this.#results.has(key))
      this.#results.set(
        key,
        mergeWhole(base, ours, theirs) ?? (await this.#ask(base, ours, theirs)),
      );
    return this.#results.get(key);
  }

  /** Between two trees, either of which a merge may have made. */
  async changedPaths(before: string, after: string): Promise<string[]> {
    const { run } = await this.#open([before, after]);
    const changes = parseChanges(await run([...RAW_DIFF, before, after])).get('');
    return [...(changes?.keys() ?? [])];
  }

  async close(): Promise<void> {
    await this.#remove?.();
  }

  async #ask(base: string, ours: string, theirs: string): Promise<string | undefined> {
    const { run, write, canMerge } = await this.#open([base, ours, theirs]);
    if (!canMerge) return undefined;
    // Before git 2.40 there is no `--merge-base`, so each side becomes a child of the base.
    const commit = (tree: string, parent = ''): string =>
      write(
        'commit',
        Buffer.from(`tree ${tree}\n${parent}author ${NOBODY}\ncommitter ${NOBODY}\n\n`),
      );
    const parent = `parent ${commit(base)}\n`;
    const sides = [commit(ours, parent), commit(theirs, parent)];
    // Some conflicts list no file, but each has a message after the tree.
    const output = String(await run(['merge-tree', '--write-tree', ...sides], [1]));
    if (output === '') throw new ShipGateError('git-failed', 'git merge-tree gave no answer.');
    return /^([0-9a-f]+)\n$/.exec(output)?.[1];
  }

  async #open(trees: string[]): Promise<Scratch> {
    this.#scratch ??= this.#create();
    const scratch = await this.#scratch;
    for (const tree of trees) {
      const body = this.#madeTrees.get(tree);
      if (body) scratch.write('tree', body);
    }
    return scratch;
  }

  async #create(): Promise<Scratch> {
    const { commonDir, objectFormat, signal } = this.#repository;
    const { dir } = await import('tmp-promise');
    const { path: root, cleanup } = await dir({ prefix: 'ship-gate', unsafeCleanup: true });
    this.#remove = cleanup;
    const nothing = join(root, 'nothing');
    const env = {
      ...alternates([join(commonDir, 'objects')]),
      GIT_DIR: root,
      HOME: nothing,
      XDG_CONFIG_HOME: nothing,
      GIT_CONFIG_GLOBAL: nothing,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_COUNT: '0',
      GIT_CONFIG_PARAMETERS: '',
      GIT_ATTR_NOSYSTEM: '1',
    };
    const run: Scratch['run'] = (args, okExitCodes) =>
      git({ root, signal }, args, { env, okExitCodes });
    const format = objectFormat === 'sha1' ? [] : [`--object-format=${objectFormat}`];
    const [version] = await Promise.all([
      git(this.#repository, ['version']),
      run(['init', '--quiet', '--bare', '--template=', ...format]),
    ]);
    const [major = 0, minor = 0] = Array.from(String(version).matchAll(/\d+/g), Number);

    function write(type: string, body: Buffer): string {
      const object = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]);
      const id = hash(objectFormat, object);
      const folder = join(root, 'objects', id.slice(0, 2));
      mkdirSync(folder, { recursive: true });
      if (!existsSync(join(folder, id.slice(2))))
        writeFileSync(join(folder, id.slice(2)), deflateSync(object));
      return id;
    }
    return { run, write, canMerge: major > 2 || minor >= 38 };
  }
}

/** The merge of values that are taken whole. Undefined where each side has its own. */
export function mergeWhole(base: string, ours: string, theirs: string): string | undefined {
  if (base === ours) return theirs;
  return base === theirs || ours === theirs ? ours : undefined;
}

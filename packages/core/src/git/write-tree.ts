import { lstatSync } from 'node:fs';
import { isRecord, type RawEntry, RECORDS } from '../entry.ts';
import { literalPaths } from '../fix.ts';
import { decodePath, encodePath, onDisk } from '../path.ts';
import type { Location } from '../reader.ts';
import { confineLfs } from './lfs.ts';
import { parseIndex } from './output.ts';
import { gitFailed, type Where } from './run.ts';
import { type TemporaryIndex, withTemporaryIndex } from './temporary-index.ts';

const ADD = ['-c', 'core.safecrlf=false', 'add', '--all'];
// Spelled as a pattern, because git refuses a plain path that is ignored, even to exclude it.
const ALL_BUT_RECORDS = ['--', ':(exclude)[.]ai/*'];

export interface TreeOptions {
  /** An existing folder in which to keep the objects that git's store lacks. */
  objects?: string;
  /** Paths in `.ai/` to give entries for too. They are no part of the tree's id. */
  aiCode?: readonly string[];
}

/** Stages everything but the records in a temporary index, and writes that index as a tree. */
export function writeTree(
  where: Location & Where,
  { objects, aiCode = [] }: TreeOptions,
): Promise<{ id: string; entries: RawEntry[] }> {
  const code = new Set(aiCode.map(encodePath));
  const isWanted = (entry: RawEntry): boolean => !isRecord(entry) || code.has(entry.path);

  async function write(index: TemporaryIndex) {
    const run = await confineLfs(where, index);
    let staged = await stage(run, where.root, ALL_BUT_RECORDS);
    // A folder may have replaced a tracked file named `.ai`. Where the index marks that file as
    // unchanged, git notices that only when the path is added.
    if (staged.some((entry) => entry.path === RECORDS && !isRecord(entry)))
      staged = await stage(run, where.root, []);
    if (aiCode.length > 0)
      staged = await stage(run, where.root, ['--force', ...literalPaths(aiCode)]);
    const records = staged.filter(isRecord).map(({ path }) => `${path}\0`);
    if (records.length > 0) {
      const input = Buffer.from(records.join(''), 'latin1');
      await run(['update-index', '--force-remove', '-z', '--stdin'], { input });
    }
    // A partial clone lacks the blobs that it never checked out.
    const { stdout } = await run(['write-tree', '--missing-ok']);
    return { id: stdout.toString().trim(), entries: staged.filter(isWanted) };
  }
  return withTemporaryIndex(where, write, objects);
}

type RunOnIndex = TemporaryIndex['run'];

async function stage(run: RunOnIndex, root: string, paths: string[]): Promise<RawEntry[]> {
  const result = await run([...ADD, ...paths], { okExitCodes: [1, 128] });
  if (result.exitCode !== 0) {
    const devices = (await untrackedDevices(run, root)).filter((each) => !paths.includes(each));
    if (devices.length > 0) return stage(run, root, [...paths, ...devices]);
    // Git refuses new files outside a sparse checkout, and tells its user to add them this way.
    if (!result.stderr.includes('sparse-checkout')) throw gitFailed(ADD, result);
    await run([...ADD, '--sparse', ...paths]);
  }
  return parseIndex((await run(['ls-files', '-z', '--stage'])).stdout);
}

/** Pathspecs that leave out each device that is mounted over an untracked file: git cannot add it. */
async function untrackedDevices(run: RunOnIndex, root: string): Promise<string[]> {
  const { stdout } = await run(['ls-files', '-z', '--others', '--exclude-standard']);
  return stdout
    .toString('latin1')
    .split('\0')
    .filter((path) => {
      const stats = lstatSync(onDisk(root, path), { throwIfNoEntry: false });
      return stats && !stats.isFile() && !stats.isSymbolicLink() && !stats.isDirectory();
    })
    .map((path) => `:(exclude,literal)${decodePath(path)}`);
}

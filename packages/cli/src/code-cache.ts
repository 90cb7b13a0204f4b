// Compiling the bundle is a third of a hook's time, and Node 20 keeps no compiled code by itself.
import { hash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

const HASH_LENGTH = 20;
const WRAPPER = '(function (exports, require, module, __filename, __dirname) {';

/**
 * Runs a CommonJS file of `folder`, and those beside it that it requires, from what V8 compiled the
 * last time. V8 compiles a function when it is first called, so each `command` has its own cache.
 *
 * The cache lies in `folder`, so only someone who can change the code can change it.
 */
export function requireCompiled(folder: string, entry: string, command: string): unknown {
  const cache = join(folder, '.cache');
  const requireOthers = createRequire(join(folder, entry));
  const modules = new Map<string, { exports: unknown }>();
  const compiled = new Map<string, Script>();

  function require(name: string): unknown {
    return name.startsWith('./') ? (modules.get(name) ?? load(name)).exports : requireOthers(name);
  }

  function load(name: string): { exports: unknown } {
    const filename = join(folder, name);
    const source = readFileSync(filename);
    // V8 itself compares only the length of the source.
    const key = [command, hash('sha1', source), process.versions.v8, process.arch].join('-');
    const file = join(cache, key);
    const cachedData = readCache(file);
    const script = new Script(`${WRAPPER}${source}\n})`, {
      filename,
      cachedData,
      columnOffset: -WRAPPER.length,
    });
    if (!cachedData || script.cachedDataRejected) compiled.set(file, script);
    const module = { exports: {} };
    modules.set(name, module);
    script.runInThisContext()(module.exports, require, module, filename, folder);
    return module;
  }

  process.on('exit', (exitCode) => {
    // A command that could not tell has run little of its code, or does not exist.
    if (exitCode !== 2 && compiled.size > 0) save(cache, compiled);
  });
  return require(`./${entry}`);
}

/** V8 does not check what it is given, and crashes on a damaged cache. So each ends in its own hash. */
function readCache(file: string): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    const data = bytes.subarray(0, -HASH_LENGTH);
    return hash('sha1', data, 'buffer').equals(bytes.subarray(-HASH_LENGTH)) ? data : undefined;
  } catch {
    // There is none yet, or another user made it.
    return undefined;
  }
}

function save(cache: string, compiled: ReadonlyMap<string, Script>): void {
  try {
    mkdirSync(cache, { recursive: true });
    // Where a project commits its packages, the cache would otherwise change the fingerprint.
    writeWhole(join(cache, '.gitignore'), '*\n');
    for (const [file, script] of compiled) {
      const data = script.createCachedData();
      writeWhole(file, Buffer.concat([data, hash('sha1', data, 'buffer')]));
    }
  } catch {
    // An installation that is read-only compiles on every start.
  }
}

function writeWhole(file: string, data: string | Buffer): void {
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, data);
  renameSync(draft, file);
}

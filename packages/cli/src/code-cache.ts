// Compiling the bundle is a third of a hook's time, and Node 20 keeps no compiled code by itself.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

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
    const cachedData = existsSync(file) ? readFileSync(file) : undefined;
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

function save(cache: string, compiled: ReadonlyMap<string, Script>): void {
  try {
    mkdirSync(cache, { recursive: true });
    // Where a project commits its packages, the cache would otherwise change the fingerprint.
    writeWhole(join(cache, '.gitignore'), '*\n');
    for (const [file, script] of compiled) writeWhole(file, script.createCachedData());
  } catch {
    // An installation that is read-only compiles on every start.
  }
}

function writeWhole(file: string, data: string | Buffer): void {
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, data, { flush: true });
  renameSync(draft, file);
}

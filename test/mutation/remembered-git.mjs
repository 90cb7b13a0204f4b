// Takes the place of core's ways to ask git, in a bundle. Most mutants ask just what the real code
// asks, of the same history, so the real git answers each such question once.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { objectsOf as realObjectsOf } from '../../packages/core/src/git/objects.ts';
import { runGit as realRunGit } from '../../packages/core/src/git/run.ts';
import { runningTest } from './vitest-on-mocha.mjs';

export { gitFailed } from '../../packages/core/src/git/run.ts';

/** Every file that git reads, and that test/steps/history.ts changes as a test goes on. */
const STATE = ['refs/newest', 'refs/heads/main', 'refs/remotes/origin/main', 'shallow'];
// On disk too, because Stryker starts a new process for each mutant of a constant.
const FOLDER = join(import.meta.dirname, 'answers');
mkdirSync(FOLDER, { recursive: true });
const answers = new Map();

const read = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : undefined);
const stateOf = (root) => STATE.map((name) => read(join(root, '.git', name)));

/** What `ask` gives, which is text. The names of temporary folders play no part. */
async function remembered(root, question, ask) {
  const asked = JSON.stringify([runningTest(), question]).replaceAll(root, '<root>');
  const file = join(FOLDER, hash('sha1', asked.replace(/[^"]*ship-gate-test-\w+/g, '')));
  let answer = answers.get(file) ?? read(file);
  if (!answer) {
    answer = JSON.stringify((await ask()) ?? null).replaceAll(root, '<root>');
    writeFileSync(file, answer);
  }
  answers.set(file, answer);
  return JSON.parse(answer.replaceAll('<root>', root));
}

/** The commands that a scratch repository has yet to run, should a later one need their objects. */
let pending = [];

export async function runGit(where, args, options) {
  const { root } = where;
  if (options?.env?.GIT_INDEX_FILE || args.includes('ls-files'))
    return realRunGit(where, args, options);
  const isScratch = options?.env?.GIT_DIR !== undefined;
  const objects = join(root, 'objects');
  const state = isScratch ? existsSync(objects) && readdirSync(objects) : stateOf(root);
  const call = [where, args, options];
  if (isScratch) pending = [...pending.filter(([other]) => other.root === root), call];
  const result = await remembered(root, [state, args, options], async () => {
    let last;
    for (const each of isScratch ? pending.splice(0) : [call]) last = await realRunGit(...each);
    return { ...last, stdout: last.stdout.toString('latin1') };
  });
  return { ...result, stdout: Buffer.from(result.stdout, 'latin1') };
}

export const git = async (...call) => (await runGit(...call)).stdout;

export const objectsOf = (where, env) => (use) =>
  use(async (name) => {
    const object = await remembered(where.root, [stateOf(where.root), name], async () => {
      const found = await realObjectsOf(where, env)((find) => find(name));
      return found && { ...found, bytes: found.bytes.toString('latin1') };
    });
    return object ? { ...object, bytes: Buffer.from(object.bytes, 'latin1') } : undefined;
  });

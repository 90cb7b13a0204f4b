import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { git, hasCode, makeFix, type Repository, throwIfAborted } from '@ship-gate/core';
import { withDir } from 'tmp-promise';
import { version } from '../../../../package.json';
import { type Diagnosis, failed, INIT, ok, warning } from './diagnosis.ts';
import { contentOf } from './edit.ts';
import { CONFIG_HOOK, configHooks, isHookOn, isHookWhole } from './hook.ts';
import { inGitFolder, STARTER } from './hook-file.ts';
import { lacksShims } from './husky.ts';
import { findLefthookGap } from './lefthook.ts';
import { askGit, type Project } from './project.ts';

const PROBE_REF = 'refs/heads/ship-gate-probe';
const TIMEOUT_MS = 60_000;

export async function diagnoseHook(project: Project): Promise<Diagnosis> {
  const { repository } = project;
  const isWhole = await isHookWhole(project);
  // Where no hook names the gate, a trial push would only run the user's own commands.
  const fault = (await isHookOn(project))
    ? await withDir(({ path }) => tryPush(repository, path), { unsafeCleanup: true })
    : 'No pre-push hook runs the gate in this worktree.';
  if (fault)
    return (isWhole && (await diagnoseHooksPath(repository, fault))) || failed(fault, INIT);
  if (!isWhole)
    return warning('The hook fires here, but a part of it is missing or out of date.', INIT);
  if (lacksShims(project))
    return warning(
      "The gate is on, but husky's shims are missing, so your own hooks are off.",
      INIT,
    );
  const gap = await findLefthookGap(repository);
  if (gap?.isHere) return warning(gap.message);
  if (existsSync(join(repository.root, '.jj'))) {
    return warning('`jj git push` runs no hook. Push with git, or run `ship-gate check` first.');
  }
  const start = ['-c', `alias.ship-gate-start=!sh ${inGitFolder(STARTER)}`, 'ship-gate-start'];
  const started = String(
    await git(repository, [...start, '--version'], { env: usersEnvironment() }),
  ).trim();
  if (started !== version)
    return warning(`The hook runs ship-gate ${started}, and this is ${version}.`);
  return ok('A trial push reached the gate, with its ref lines.');
}

/**
 * A core.hooksPath that is set for this worktree alone overrules the relay, and `init` cannot mend
 * that.
 */
async function diagnoseHooksPath(
  repository: Repository,
  fault: string,
): Promise<Diagnosis | undefined> {
  const origin = await askGit(repository, 'config', '--show-origin', '--get', 'core.hooksPath');
  if (!origin.includes('config.worktree')) return undefined;
  const fix = makeFix([['git', 'config', '--worktree', '--unset', 'core.hooksPath'], INIT], {
    needsPerson: true,
  });
  return { status: 'failed', message: `${fault} It has a core.hooksPath of its own.`, fix };
}

/**
 * Pushes to a scratch repository, and says what went wrong. With SHIP_GATE_PROBE set, the gate writes
 * down the ref lines and refuses, so that later commands do not run, and no real push can pass that way.
 */
async function tryPush(repository: Repository, scratch: string): Promise<string | undefined> {
  const [remote, received] = [join(scratch, 'remote.git'), join(scratch, 'ref-lines')];
  const format = `--object-format=${repository.objectFormat}`;
  await git(repository, ['init', '--quiet', '--bare', '--template=', format, remote]);
  // Before the first commit there is only the empty tree to push, which git always has.
  const source =
    (await repository.resolveCommit('HEAD')) ??
    (await askGit(repository, 'hash-object', '-t', 'tree', '--stdin'));

  // Git goes on after a config hook's refusal, so the user's own hooks are switched off.
  const names = await configHooks(repository);
  const others = names
    .filter((name) => name !== CONFIG_HOOK)
    .map((name) => `hook.${name}.enabled=false`);
  const settings = [
    ...['protocol.file.allow=always', 'push.pushOption=', 'push.gpgSign=false', ...others],
    ...(names.includes(CONFIG_HOOK) ? [`core.hooksPath=${scratch}`] : []),
  ].flatMap((setting) => ['-c', setting]);
  const push = ['push', '--dry-run', '--quiet', '--no-follow-tags', '--no-recurse-submodules'];
  const signal = AbortSignal.any([
    AbortSignal.timeout(TIMEOUT_MS),
    ...(repository.signal ? [repository.signal] : []),
  ]);
  const env = { ...usersEnvironment(), SHIP_GATE_PROBE: received };
  const refusal = await git(
    { root: repository.root, signal },
    [...settings, ...push, remote, `${source}:${PROBE_REF}`],
    { env },
  ).then(
    () => undefined,
    (error: Error) => (hasCode(error, 'aborted') ? 'It did not end in a minute.' : error.message),
  );
  throwIfAborted(repository.signal);

  const refLines = contentOf(received);
  const said = (refusal ?? '').split('\n').filter((line) => line && !line.includes(remote));
  if (!refLines) return ['A trial push did not reach the gate.', ...said].join('\n');
  if (!refLines.includes(`${source} ${PROBE_REF} `))
    return "The gate did not get git's ref lines: an earlier command takes them.";
  return refusal ? undefined : 'The gate refused a trial push, and the hook let it through.';
}

/** Without what npx and Yarn added for us, and a plain `git push` would lack. */
function usersEnvironment(): Record<string, string> {
  const { PATH = '', BERRY_BIN_FOLDER } = process.env;
  const folders = PATH.split(delimiter).filter(
    (folder) => folder !== BERRY_BIN_FOLDER && !/node_modules[/\\]\.bin$/.test(folder),
  );
  return { PATH: folders.join(delimiter), NODE_OPTIONS: '' };
}

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { childEnvironment, git } from '@ship-gate/core';
import { withDir } from 'tmp-promise';
import { contentOf } from './edit.ts';
import { findManagers, otherLefthookJobs } from './managers.ts';
import { askGit, type Project } from './project.ts';
import { isRelayInUse } from './relay.ts';

const PROBE_REF = 'refs/heads/ship-gate-probe';
const TIMEOUT_MS = 60_000;

/** What became of a trial push. `said` is the output of git and its hooks. */
export type Probe =
  | { outcome: 'fired' | 'not-installed' }
  | { outcome: 'not-started' | 'no-ref-lines' | 'refusal-ignored'; said: string };

/**
 * Pushes to a scratch repository. With SHIP_GATE_PROBE set, the gate writes down the ref lines
 * and refuses, so that the hook's later commands do not run, and no real push can pass that way.
 */
export async function probeHook(project: Project): Promise<Probe> {
  if (!(await mentionsGate(project))) return { outcome: 'not-installed' };
  const { repository } = project;
  // Before the first commit there is only the empty tree to push, which git always has.
  const commit = await repository.resolveCommit('HEAD');
  const source = commit ?? (await askGit(repository, 'hash-object', '-t', 'tree', '--stdin'));

  return withDir(
    async ({ path }) => {
      const remote = join(path, 'remote.git');
      const received = join(path, 'ref-lines');
      const format = `--object-format=${repository.objectFormat}`;
      await git(repository, ['init', '--quiet', '--bare', '--template=', format, remote]);
      const push = [
        'push',
        '--dry-run',
        '--quiet',
        '--no-follow-tags',
        '--no-signed',
        '--no-recurse-submodules',
      ];
      const settings = ['-c', 'protocol.file.allow=always', '-c', 'push.pushOption='];
      const { status, stdout, stderr, error } = spawnSync(
        'git',
        [...settings, ...push, remote, `${source}:${PROBE_REF}`],
        {
          cwd: repository.root,
          env: {
            ...childEnvironment(),
            SHIP_GATE_PROBE: received,
            // Lefthook goes on after a failure.
            LEFTHOOK_EXCLUDE: otherLefthookJobs(project).join(','),
          },
          encoding: 'utf8',
          timeout: TIMEOUT_MS,
        },
      );
      const lines = `${stdout}${stderr}${error?.message ?? ''}`.split('\n');
      const said = lines
        .filter((line) => !line.includes(remote))
        .join('\n')
        .trim();
      const refLines = contentOf(received);
      if (!refLines) return { outcome: 'not-started', said };
      if (!refLines.includes(`${source} ${PROBE_REF} `)) return { outcome: 'no-ref-lines', said };
      return status === 0 ? { outcome: 'refusal-ignored', said } : { outcome: 'fired' };
    },
    { unsafeCleanup: true },
  );
}

/** Whether this git runs the gate as a hook that its config names. */
export async function hasConfigHook({ repository }: Project): Promise<boolean> {
  // A git that reads no hooks from its config does not know this command.
  const listed = await git(repository, ['hook', 'list', 'pre-push'], { okExitCodes: [1, 129] });
  return listed.includes('ship-gate');
}

/** Where no hook names the gate, a trial push would only run the user's own commands. */
async function mentionsGate(project: Project): Promise<boolean> {
  if ((await hasConfigHook(project)) || (await isRelayInUse(project.repository))) return true;
  const hooks = ['pre-push', 'pre-push.legacy', '../pre-push'];
  return [
    ...hooks.map((name) => join(project.hooksFolder, name)),
    ...findManagers(project).map(({ configFile }) => configFile),
  ].some((file) => contentOf(file)?.includes('ship-gate'));
}

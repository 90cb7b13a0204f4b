import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';
import { openFolder } from '../helpers/repository.ts';
import { createProject } from '../helpers/reviews.ts';
import { addSigner } from '../helpers/team.ts';
import { runGitHubJob, WORKFLOW } from './runner.ts';
import { checkRelease, mergeOnHost, openPullRequest, sharedFiles, succeed } from './team.ts';

const ARCHIVE = '.github/ship-gate.tar.gz';
const read = (path) => readFileSync(join(projectRoot, path));
const UPGRADE = /one last review by 0\.1\.0.*?```sh\n(.*?)```/s.exec(
  read('CHANGELOG.md').toString(),
)[1];

test('a team on 0.1.0 follows the changelog, and its old releases and approvals still pass', () => {
  const team = createProject({
    files: {
      '.gitignore': '',
      [WORKFLOW]: read('fixtures/teams/0.1.0/ship-gate.yml'),
      [ARCHIVE]: read('fixtures/teams/0.1.0/ship-gate.tar.gz'),
    },
    config: {
      records: 'committed',
      push: { refs: ['refs/heads/main', 'refs/tags/**'], workingTree: 'ignore' },
    },
  });
  const { remote } = team;
  const old = scratchFolder();
  succeed(team.run('tar', ['-xzf', ARCHIVE, '-C', old]));
  function pushWithOld(branch, files) {
    team.git('switch', '--quiet', '--no-track', '--force-create', branch, 'origin/main');
    team.write(files);
    if (branch === 'main') addSigner(team);
    succeed(team.run('node', [join(old, 'dist/cli/ship-gate.cjs'), 'review']));
    const commit = team.commit();
    team.git('push', '--quiet', 'origin', branch);
    return commit;
  }
  const release = pushWithOld('main', { 'app.js': 'two\n' });
  const waiting = pushWithOld('waiting', { 'waiting.js': 'one\n' });

  team.git('switch', '--quiet', '--no-track', '--create', 'upgrade', 'origin/main');
  const config = team.read('.ship-gate.yaml').replace('records: committed', 'records: shared');
  team.write({ '.ship-gate.yaml': config });
  team.remove(WORKFLOW);
  succeed(team.shipGate('init', '--team'));
  team.commit('Upgrade ship-gate');
  team.git('push', '--quiet', 'origin', 'upgrade');
  const fresh = openFolder(join(scratchFolder(), 'fresh'), team.env);
  team.git('clone', '--quiet', '--branch=upgrade', remote.root, fresh.root);
  succeed(fresh.run('sh', ['-ec', UPGRADE]));

  // Both workflows run on this pull request, and both start the old command.
  const upgrade = fresh.git('rev-parse', 'HEAD');
  succeed(runGitHubJob(remote, upgrade));
  succeed(runGitHubJob(remote, upgrade, { from: 'upgrade' }));
  mergeOnHost(remote, 'upgrade');

  succeed(runGitHubJob(remote, waiting));
  mergeOnHost(remote, 'waiting');
  team.git('fetch', '--quiet');
  const next = openPullRequest(team, 'next', { 'next.js': 'one\n' });
  expect(team.git('diff', '--name-only', 'origin/main')).toBe('next.js');
  expect(sharedFiles(remote)).toHaveLength(1);
  succeed(runGitHubJob(remote, next));
  mergeOnHost(remote, 'next');

  succeed(checkRelease(remote));
  succeed(checkRelease(remote, release));
});

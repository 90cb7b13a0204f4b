import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { freshEnvironment } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { openFolder } from '../helpers/repository.ts';
import { commitOn, createTeam, openPullRequest, succeed } from './team.ts';

// Gitea is not to be run as root.
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A Gitea on loopback, with one user, that asks no other host for anything. */
async function startGitea() {
  // That user cannot enter the folder that the other tests share.
  const folder = mkdtempSync('/tmp/ship-gate-gitea-');
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  const port = await freePort();
  const env = { ...freshEnvironment(folder), GITEA_WORK_DIR: folder };
  const server = openFolder(folder, env);
  server.write({
    'custom/conf/app.ini': `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`,
  });
  // The program may be installed in root's own HOME.
  const program = server.path('gitea');
  copyFileSync(which.sync('gitea'), program);
  if (USER.uid) succeed(server.run('chown', ['-R', `${USER.uid}:${USER.gid}`, folder]));
  const password = randomBytes(12).toString('hex');
  const account = ['--username=team', '--email=team@example.com', `--password=${password}`];
  succeed(server.run(program, ['migrate'], USER));
  succeed(server.run(program, ['admin', 'user', 'create', ...account], USER));
  const child = spawn(program, ['web'], { cwd: folder, env, stdio: 'ignore', ...USER });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });

  const api = (path, body) =>
    fetch(`http://127.0.0.1:${port}/api/v1/${path}`, {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      headers: {
        authorization: `Basic ${btoa(`team:${password}`)}`,
        'content-type': 'application/json',
      },
    });
  await vi.waitFor(() => api('version'), { timeout: 60_000, interval: 200 });
  return { ...server, api, url: `http://team:${password}@127.0.0.1:${port}/team/shop.git` };
}

test.runIf(hasProgram('gitea'))(
  'Gitea takes reviewed pushes and merges, and no others',
  async () => {
    const gitea = await startGitea();
    expect((await gitea.api('user/repos', { name: 'shop', private: true })).status).toBe(201);
    const team = createTeam();
    succeed(gitea.run('tar', ['-xzf', team.path('.github/ship-gate.tar.gz')]));
    writeFileSync(
      gitea.path('data/gitea-repositories/team/shop.git/hooks/pre-receive.d/ship-gate'),
      `#!/bin/sh\nexec node ${gitea.path('dist/cli/ship-gate.cjs')} hook pre-receive\n`,
      { mode: 0o755 },
    );
    team.git('remote', 'set-url', 'origin', gitea.url);
    succeed(team.shipGate('sync'));
    team.git('push', '--quiet', 'origin', 'main');

    commitOn(team, 'unreviewed', { 'free.js': 'one\n' });
    const direct = team.run('git', ['push', '--no-verify', 'origin', 'HEAD:main']);
    expect(direct).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('Ship gate blocked'),
    });
    team.git('push', '--quiet', 'origin', 'unreviewed');
    openPullRequest(team, 'first', { 'app.js': 'two\n' });
    openPullRequest(team, 'second', { 'price.js': 'two\n' });

    async function merge(head, style) {
      const pulls = 'repos/team/shop/pulls';
      const opened = await gitea.api(pulls, { title: head, head, base: 'main' });
      const { number } = await opened.json();
      // Gitea says 405 until it has tried the merge in the background.
      const attempt = async () => {
        const response = await gitea.api(`${pulls}/${number}/merge`, { Do: style });
        expect(response.status).not.toBe(405);
        return { status: response.status, text: await response.text() };
      };
      return vi.waitFor(attempt, { timeout: 60_000, interval: 200 });
    }
    expect(await merge('unreviewed', 'merge')).toMatchObject({
      status: 409,
      text: expect.stringContaining('Ship gate blocked'),
    });
    expect(await merge('first', 'merge')).toMatchObject({ status: 200 });
    expect(await merge('second', 'squash')).toMatchObject({ status: 200 });

    team.git('fetch', '--quiet');
    expect(team.git('diff', '--name-only', 'main', 'origin/main')).toBe('app.js\nprice.js');
    succeed(team.shipGate('check', '--commit', 'origin/main', '--policy', 'origin/main'));
  },
  240_000,
);

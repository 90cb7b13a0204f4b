import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';
import { processesOf } from '../helpers/processes.ts';
import { createAgentRepository, hang, runCommand } from './agent-repository.ts';
import { WORKERS } from './job.ts';

const PATIENT = { timeout: 30_000 };

test.each(WORKERS)('a %s worker and its command end when we are killed', async (kind) => {
  const repo = await createAgentRepository({
    'work.cjs': `require('fs').writeFileSync('started', 'yes'); setTimeout(() => {}, 60_000);`,
  });
  repo.configure({ claude: { permissions: { allow: ['Bash'] } } });
  repo[kind].script(runCommand('node work.cjs'), hang());
  const job = {
    prompt: 'Work.',
    root: repo.root,
    access: 'workspace-write',
    timeoutMs: 60_000,
    folder: scratchFolder(),
  };
  repo.home.write({
    'owner.mjs': `import { runAgent } from '${pathToFileURL(projectRoot)}dist/review.js';
      await runAgent({ kind: '${kind}', name: '${kind}' }, ${JSON.stringify(job)});`,
  });
  const owner = repo.run('node', [repo.home.path('owner.mjs')]);
  await expect.poll(() => repo.read('started'), PATIENT).toBe('yes');
  const left = () => processesOf(repo.env.HOME);
  expect(left()).toContain('node work.cjs');

  process.kill(owner.pid, 'SIGKILL');

  await expect.poll(left, PATIENT).toEqual([]);
});

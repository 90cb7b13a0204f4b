import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { answer, createAgentRepository, spentQuota, writeFile } from './agent-repository.ts';
import { WORKERS } from './job.ts';

test.each(WORKERS)('%s writes only with --write, and is asked only once', async (agent) => {
  const repo = await createAgentRepository();
  const ask = (flags) =>
    repo.shell(`ship-gate ask --agent ${agent} ${flags}`, { input: 'Add a note.' });
  const turn = [writeFile('note.txt', 'Note.\n'), answer('I tried.')];
  repo[agent].script(...turn, ...turn, spentQuota());

  expect(await ask('')).toMatchObject({ exitCode: 0, stdout: 'I tried.\n' });
  expect(existsSync(repo.path('note.txt'))).toBe(false);
  expect(repo[agent].requests[0].text).toContain(repo.root);
  await ask('--write');
  expect(repo.read('note.txt')).toBe('Note.\n');

  expect(await ask('--model my-model')).toMatchObject({ exitCode: 2, stdout: '' });
  expect(repo[agent].requests.slice(4)).toMatchObject([{ model: 'my-model' }]);
});

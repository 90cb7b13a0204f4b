import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openFolder } from '../helpers/repository.ts';
import { writeProgram } from '../hooks/pushes.ts';
import { createAgentRepository, KEYS } from './agent-repository.ts';

const LIST = { '.ship-gate.yaml': 'review: { reviewer: [codex, claude, gemini] }\n' };
const diagnosis = async (repo) =>
  (await repo.shipGate('doctor', '--json')).json.checks.find(({ name }) => name === 'reviewer');

test('doctor tells who is logged in, and calls no model', async () => {
  const repo = await createAgentRepository(LIST);
  const all = await diagnosis(repo);
  expect(all.status).toBe('ok');
  expect(all.message.match(/is installed and logged in/g)).toHaveLength(3);

  delete repo.env.ANTHROPIC_API_KEY;
  expect(await diagnosis(repo)).toMatchObject({
    status: 'warning',
    fix: { command: 'claude auth login', needsPerson: true },
  });

  for (const name of Object.keys(KEYS)) delete repo.env[name];
  for (const folder of ['.codex', '.gemini']) repo.home.remove(folder);
  const none = await diagnosis(repo);
  expect(none.status).toBe('failed');
  expect(none.message.match(/not logged in/g)).toHaveLength(3);
  expect([repo.codex, repo.claude, repo.gemini].flatMap((it) => it.requests)).toEqual([]);
});

test('a version that is too old is named, and an old Gemini is not given the change', async () => {
  const repo = await createAgentRepository({ '.ship-gate.yaml': 'review: { reviewer: gemini }\n' });
  const bin = openFolder(repo.path('../bin'), repo.env);
  rmSync(bin.path('gemini'));
  writeProgram(bin, 'gemini', '#!/bin/sh\necho "$@" >> "$HOME/calls"\necho 0.9.0\n');

  expect(await diagnosis(repo)).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('gemini 0.9.0 is older than'),
    fix: { command: 'npm install --global @google/gemini-cli' },
  });
  expect((await repo.shipGate('review', '--json')).json.error.code).toBe('agent-missing');
  expect(repo.home.read('calls')).toMatch(/^(--version\n)+$/);
});

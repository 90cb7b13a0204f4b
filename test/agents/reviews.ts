import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { answer, createAgentRepository } from './agent-repository.ts';

export const FINDING = {
  severity: 'high',
  title: 'It is wrong',
  path: 'login.js',
  line: 1,
  evidence: 'Any password is accepted.',
  fix: 'Compare it with the stored one.',
};

const report = (verdict, fields) =>
  answer({
    verdict,
    summary: 'I read the change.',
    findings: [],
    earlier: [],
    coverage: ['login.js'],
    limitations: [],
    ...fields,
  });

export const refusal = () => report('REVISE', { findings: [FINDING] });

/** An approval that closes the findings with these ids. */
export const approval = (...ids) =>
  report('APPROVED', { earlier: ids.map((id) => ({ id, status: 'closed', reason: 'Fixed.' })) });

/** A pushed repository with one change in its working tree. */
export async function repositoryWithChange(files = {}) {
  const repo = await createAgentRepository({ 'README.md': 'An app.\n', ...files });
  const remote = repo.addRemote();
  repo.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  repo.write({ 'login.js': 'export const login = () => true;\n' });
  return { ...repo, remote };
}

/** Exit 2 with its cause, no record of any kind, and a gate that is still shut. */
export async function expectCouldNotReview(repo, result, code, cause) {
  expect(result.json.error).toMatchObject({ code, message: expect.stringMatching(cause) });
  expect(result.exitCode).toBe(2);
  const records = repo.path('.ai/codex');
  expect(
    existsSync(records) ? readdirSync(records).filter((name) => name !== '.gitignore') : [],
  ).toEqual([]);
  expect((await repo.shipGate('check')).exitCode).toBe(1);
}

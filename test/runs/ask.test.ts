import { expect, test } from 'vitest';
import { createTeam } from './runs.ts';

test('hands over the brief as it is, and prints only the answer', () => {
  const repo = createTeam();
  repo.worker.will({ answer: 'Two.\n\tReally.\n' });

  const { exitCode, output } = repo.shell('ship-gate ask --agent worker', {
    input: 'What is $(1 + 1)?',
  });

  expect([exitCode, output]).toEqual([0, 'Two.\n\tReally.\n']);
  expect(repo.worker.calls).toMatchObject([{ prompt: 'What is $(1 + 1)?' }]);
});

test('does not try again after a failure', () => {
  const repo = createTeam();
  repo.worker.will({ exit: 1, answer: 'Half an answer' });

  const { exitCode, stdout } = repo.shell('ship-gate ask --agent worker', { input: 'Go.' });

  expect([exitCode, stdout, repo.worker.calls.length]).toEqual([2, '', 1]);
});

test('refuses an empty brief', () => {
  const repo = createTeam();

  expect(repo.shell('ship-gate ask --agent worker', { input: ' \n' }).exitCode).toBe(2);
  expect(repo.worker.calls).toEqual([]);
});

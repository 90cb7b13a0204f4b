import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Stores a completed background job as the Codex plugin does, and returns its file. */
export function storeJob(repository, { id, prompt, answer, ...fields }) {
  const hash = createHash('sha256').update(repository.root).digest('hex').slice(0, 16);
  const state = join(repository.env.HOME, '.claude/plugins/data/codex-openai-codex/state');
  const file = join(state, `repo-${hash}`, 'jobs', `${id}.json`);
  const now = new Date().toISOString();
  const job = {
    id,
    kind: 'task',
    workspaceRoot: repository.root,
    summary: prompt.slice(0, 96),
    write: false,
    status: 'completed',
    startedAt: now,
    completedAt: now,
    request: { prompt, write: false },
    result: { status: 0, rawOutput: answer },
    ...fields,
  };
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(job));
  return file;
}

/** A review of the working tree as people record it with no ship-gate: two files and a job. */
export function reviewByHand(
  repository,
  name,
  {
    answer = 'No defects found.',
    status = 'resolved',
    fingerprint = repository.shipGate('fingerprint').stdout.trim(),
  } = {},
) {
  const id = `task-${name}`;
  const file = `.ai/codex/${name}.md`;
  const result = `.ai/codex/${name}-result.md`;
  const jobFile = storeJob(repository, { id, prompt: `Review ${file} at ${fingerprint}`, answer });
  repository.write({
    [result]: `${answer}\n\nCodex session ID: 01a2\nResume in Codex: codex resume 01a2\n`,
    [file]: [
      '# Review request',
      `Fingerprint: ${fingerprint}`,
      '',
      `Codex-Job: ${id}`,
      `Codex-Result: ${result}`,
      `Reviewed-Fingerprint: ${fingerprint}`,
      `Review-Status: ${status}`,
      '',
    ].join('\n'),
  });
  return { file, result, jobFile, fingerprint };
}

/** Replaces text in a file of the repository. */
export function edit(repository, file, from, to) {
  const text = repository.read(file);
  if (text.replace(from, to) === text) throw new Error(`${file} does not hold ${from}`);
  repository.write({ [file]: text.replace(from, to) });
}

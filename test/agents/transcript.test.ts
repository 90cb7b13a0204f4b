import { describe, expect, test } from 'vitest';
import { findInTranscript } from '../../packages/review/src/agents/transcript.ts';
import { answer, createAgentRepository, hang, runCommand, spentQuota } from './agent-repository.ts';
import { runJob, SCHEMA, WORKERS } from './job.ts';

describe.each(WORKERS)("%s's transcript", (kind) => {
  const find = (marker, search) => findInTranscript({ kind, name: kind }, { marker, ...search });
  const work = (repo, prompt, job) =>
    runJob(repo, kind, { prompt, access: 'workspace-write', ...job });

  test('gives the answer to each prompt, with or without its thread', async () => {
    const repo = await createAgentRepository({ 'notes.txt': 'marker-3\n' });
    const since = new Date();
    repo.enter();
    expect(find('marker-1', { since })).toEqual({ state: 'absent' });
    repo[kind].script(runCommand('cat notes.txt'), answer('One.'), answer({ verdict: 'two' }));

    const first = await work(repo, 'Go. marker-1');
    const { thread } = first;
    await work(repo, 'Go on. marker-2', { thread, schema: SCHEMA });

    expect(find('marker-1', { since })).toEqual({
      state: 'completed',
      reply: { ...first, tokens: undefined },
    });
    expect(find('marker-2', { since, thread }).reply.answer).toBe('{"verdict":"two"}');
    // The agent has only read this one in a file.
    expect(repo[kind].requests[1].toolResult).toContain('marker-3');
    expect(find('marker-3', { since, thread })).toEqual({ state: 'absent' });
  });

  test('shows an interrupted or failed turn as arrived, also once the thread went on', async () => {
    const repo = await createAgentRepository();
    const since = new Date();
    const interrupt = new AbortController();
    const stop = () => interrupt.abort() ?? hang();
    repo[kind].script(stop, spentQuota(), answer('Done.'));

    await expect(work(repo, 'marker-1', { signal: interrupt.signal })).rejects.toMatchObject({
      code: 'aborted',
    });
    const { thread } = repo[kind].requests[0];
    expect(find('marker-1', { since })).toEqual({ state: 'arrived', thread });
    await expect(work(repo, 'marker-2', { thread })).rejects.toMatchObject({ code: 'agent-quota' });
    await work(repo, 'marker-3', { thread });

    const states = [1, 2, 3].map((n) => find(`marker-${n}`, { since, thread }).state);
    expect(states).toEqual(['arrived', 'arrived', 'completed']);
  });

  test('does not guess where a thread is gone, or two hold the prompt', async () => {
    const repo = await createAgentRepository();
    const since = new Date();
    repo[kind].always(answer('Done.'));
    await work(repo, 'marker-1');
    await work(repo, 'marker-1');

    expect(find('marker-1', { since }).state).toBe('unknown');
    const thread = '01a2d73f-9f80-7ec2-9fb6-c612f25e96dd';
    expect(find('marker-2', { since, thread }).state).toBe('unknown');
  });
});

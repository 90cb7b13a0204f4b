import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { hasCode } from '@ship-gate/core';
import { handOver, type MaskedCopy, newFolder, withMaskedCopy } from '@ship-gate/review';
import { ASSESSMENT_SCHEMA, readAssessment } from '../assessment.ts';
import { changesSince, findWatched, unmatched } from '../content.ts';
import type { Event } from '../ledger/entry.ts';
import { supervisorPrompt } from '../prompts/supervisor.ts';
import { openRulings, type Run } from '../run.ts';
import { agentFor, type Workplace } from '../session.ts';
import { nameFiles } from '../words.ts';
import { readDrift } from './drift.ts';

/**
 * Has the supervisor rule on the evidence. Each call is a fresh, read-only thread on a masked copy.
 */
export async function assess(place: Workplace): Promise<Event> {
  const { repository, run } = place;
  const { inside, outside } = locate(
    repository.root,
    await findWatched(repository, run.settings.watch),
  );
  try {
    return await withMaskedCopy(repository, { alsoCopy: inside }, (copy) =>
      askSupervisor(place, copy, outside),
    );
  } catch (error) {
    if (hasCode(error, 'content-moved', 'file-changed')) return readDrift(place);
    throw error;
  }
}

async function askSupervisor(
  { repository, run, config, files }: Workplace,
  copy: MaskedCopy,
  outside: string[],
): Promise<Event> {
  const { signal, onProgress } = repository;
  const { supervisor, reviewer, criteria, watch } = run.settings;
  const { blockOn, timeout } = config.review;
  const changes = await changesSince(repository, run.start.head);
  const idleGlobs = await unmatched(repository, watch);
  const shown = withMaskedEvidence(run, (text) => copy.masks.prose(text));
  const prompt = supervisorPrompt(shown, { root: copy.root, blockOn, changes, idleGlobs, outside });
  const { answer, model, tokens } = await copy.run(agentFor(config, supervisor ?? reviewer), {
    prompt: copy.masks.byForm(prompt),
    schema: ASSESSMENT_SCHEMA,
    timeoutMs: timeout,
    folder: await newFolder(repository, 'jobs'),
    request: {
      role: 'supervisor',
      round: run.round,
      ...run.proof?.content,
      criteria,
      checks: shown.proof?.checks,
      claims: run.assessment?.claims ?? [],
      earlier: openRulings(run.findings.values()),
    },
    signal,
    onProgress,
  });
  const touched = (await copy.findChanges()).map(({ path }) => path);
  if (touched.length > 0) {
    const why = `The supervisor changed its copy: ${nameFiles(touched).join(', ')}`;
    return { type: 'unusable', why, tokens };
  }
  const assessment = readAssessment(answer, run, blockOn);
  if (typeof assessment === 'string')
    return { type: 'unusable', why: `The supervisor's answer ${assessment}.`, tokens };
  // Hand the findings over now, since a run that is killed never reaches its end.
  await handOver(repository, files.ledger, openRulings(assessment.findings));
  return { ...assessment, model, tokens };
}

/** Where the results really lie. `results` may be a link to another disk, which no copy holds. */
function locate(root: string, results: readonly string[]): Record<'inside' | 'outside', string[]> {
  const inside = new Set<string>();
  const outside = new Set<string>();
  // A calculation may have removed one meanwhile.
  for (const result of results.map((each) => resolve(root, each)).filter(existsSync)) {
    const file = realpathSync.native(result);
    const path = relative(root, file).replaceAll(sep, '/');
    if (isAbsolute(path) || /^\.(\.|git)\//.test(path)) outside.add(file);
    else inside.add(path);
  }
  return { inside: [...inside], outside: [...outside] };
}

/** The run, with `mask` applied to all that the worker, a check or a calculation printed. */
function withMaskedEvidence(run: Run, mask: (text: string) => string): Run {
  const { start, turn, proof, calculations } = run;
  const masked = <Printed extends { output: string }>(printed: Printed): Printed => ({
    ...printed,
    output: mask(printed.output),
  });
  return {
    ...run,
    start: { ...start, adopted: start.adopted && mask(start.adopted) },
    turn:
      turn?.type === 'reply'
        ? { ...turn, answer: mask(turn.answer), denials: turn.denials?.map(mask) }
        : turn,
    proof: proof && { ...proof, checks: proof.checks.map(masked) },
    calculations: calculations.map((each) => ({
      ...each,
      result: each.result && masked(each.result),
    })),
  };
}

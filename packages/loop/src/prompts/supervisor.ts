import type { Change } from '@ship-gate/core';
import type { Severity } from '@ship-gate/gate/config';
import { EVIDENCE_RULE, evidence } from '@ship-gate/review';
import { changedResults } from '../content.ts';
import { openRulings, type Run } from '../run.ts';
import {
  calculatedSections,
  checkSection,
  compose,
  goalSection,
  list,
  listFindings,
  listPaths,
  movedSection,
  notesSection,
} from './sections.ts';

const TASK = `You are the supervisor of a long run. Another agent does the work. You judge the evidence, and set its one next step. Change nothing.

What the worker reports is a list of claims. Open the files and see for yourself. For each result, ask whether it shows what the goal asks for, or something easier: a smaller case, a looser bound, a value that was typed in and not computed, a result from older code, a check that was bent until it passed. That a file exists, or that a check passes, does not yet show that a criterion holds. A failing check shows that it does not.

Judge by the goal as it is written, and never by what the work has turned into. If the last steps brought nothing, do not ask for the same again: have the cause found, or the approach changed.`;

const COPY =
  'You are in a copy of the working tree. Of the files that git ignores, it holds only the watched results. A mask such as [secret 1] stands for a secret value. In what you write, name files by their path from the root.';

export interface RunSurroundings {
  /** The supervisor's copy. */
  root: string;
  blockOn: Severity;
  /** Since the commit that the run started from. */
  changes: Change[];
  /** The `watch` globs that match nothing. */
  idleGlobs: string[];
  /** The watched results that lie outside the repository, by their absolute paths. */
  outside: string[];
}

/** All that a supervisor needs: it remembers nothing, and the ledger does. */
export function supervisorPrompt(
  run: Run,
  { root, blockOn, changes, idleGlobs, outside }: RunSurroundings,
): string {
  const { settings, proof, assessment } = run;
  const results = proof?.content.results ?? {};
  const isSameCode = assessment && assessment.content.fingerprint === proof?.content.fingerprint;
  return compose(
    TASK,
    COPY,
    EVIDENCE_RULE,
    `Repository: ${JSON.stringify(root)}\nRounds used: ${run.round} of ${settings.limits.rounds}\nReviews in a row with no progress: ${run.stalls} of ${settings.limits.stalls}`,
    goalSection(run),
    notesSection(run),
    list(
      'The worker can have these calculations started, which outlive its turn. The run waits for them.',
      'calculations',
      settings.calculations ?? [],
    ),
    assessment &&
      `Your last review, and the step that it set:\n${evidence('review', `${assessment.summary}\n\n${assessment.next}`)}`,
    turnSection(run),
    list(
      'The worker was not allowed to do these things. Only a person can allow more, so set a step that does without them, or ask for one.',
      'denials',
      (run.turn?.type === 'reply' && run.turn.denials) || [],
    ),
    ...calculatedSections(run),
    listPaths(
      'These files differ from the commit that the run started from.',
      changes.map(({ kind, path }) => `${kind} ${path}`),
    ),
    isSameCode && 'No code has changed since your last review.',
    listPaths(
      'These watched results are new, changed or gone since your last review.',
      changedResults(assessment?.content.results ?? {}, results),
    ),
    listPaths(
      'These watched results lie outside the repository, and are not in your copy.',
      outside,
    ),
    list('These patterns for results match no file.', 'patterns', idleGlobs),
    ...(proof?.checks ?? []).map(checkSection),
    movedSection(run),
    list(
      'The claims so far. Rule on each one in "earlierClaims".',
      'claims',
      assessment?.claims ?? [],
    ),
    listFindings(
      'Your open findings. Rule on each one in "earlier". Close one only if you see that it is fixed, or that it was wrong.',
      openRulings(assessment?.findings),
    ),
    listFindings(
      'The code review that must approve the work left these open. It rules on them itself, once you find every criterion met.',
      run.inspection?.open ?? [],
    ),
    answerSection(blockOn),
    run.unusable.length > 0 &&
      `Your last answer could not be used:\n${evidence('error', run.unusable.join('\n'))}`,
  );
}

function turnSection({ turn, start, isReviewed }: Run): string {
  const since = isReviewed ? ' You have reviewed the work since, and must now look again.' : '';
  if (turn?.type === 'reply')
    return `The worker's last report.${since}\n${evidence('report', turn.answer)}`;
  if (turn)
    return `The worker's last turn was cut off (${turn.cause}), so its work may be half done.${since}`;
  if (start.adopted)
    return `The worker began before this run did. Its last words:\n${evidence('report', start.adopted)}`;
  return 'The worker has had no prompt in this run. Judge the project as it stands, and set the first step.';
}

function answerSection(blockOn: Severity): string {
  return `Answer with one JSON object and nothing else. Evidence names the file, line, value or output that you saw, and is never empty.
- "summary": two or three sentences on where the work stands.
- "criteria": [{"id", "status": "met" | "unmet", "evidence"}], one for every criterion. In doubt, it is unmet.
- "earlierClaims": [{"id", "status": "verified" | "unverified" | "refuted", "evidence"}], one for every claim so far.
- "claims": [{"text", "status", "evidence"}], for each new statement of the worker's that the goal depends on. A weaker version of an earlier claim is a new claim.
- "earlier": [{"id", "status": "open" | "closed", "reason"}], one for every open finding of yours.
- "findings": [{"severity": "high" | "medium" | "low", "path", "line" (or null), "evidence", "fix"}], for new defects. One of severity ${blockOn} or worse prevents success. Never invent one.
- "next": the worker's next prompt: one step that fits in a turn, with the evidence that it must leave. The worker also gets the goal, the failing checks and the open findings. Null if nothing is left to do.
- "needsPerson": null, unless no step of the worker's can help, as with missing access or a goal that cannot be met. Then say what a person must do. The run waits for that.`;
}

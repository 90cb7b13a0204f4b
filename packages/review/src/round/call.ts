import { type Fix, type Repository, ShipGateError } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { decodeText, MEGABYTE } from '@ship-gate/gate/files';
import { type Outcome, outcomeOf, type PassedOver, type Reviewer } from '@ship-gate/gate/records';
import type { AgentSpec, Reply } from '../agents/agent.ts';
import { readAt } from '../context/files.ts';
import type { Dispute } from '../history/lineage.ts';
import { runMasked } from '../secrets/job.ts';
import type { Masks } from '../secrets/masks.ts';
import { newFolder } from '../store/folders.ts';
import type { FrozenCopy } from '../subject/copy.ts';
import { ANSWER_SCHEMA, validateAnswer } from './answer-format.ts';
import { type Absence, absenceOf, nobodyReviewed } from './fallback.ts';
import { forgetPart, keepPart, keptAnswers, type PartAnswer, partId } from './kept-parts.ts';
import { asReviewer, independentOf, type Roles } from './reviewer.ts';

const MAX_ANSWER_MB = 4;

/** One prompt of a round. */
export interface Question {
  prompt: string;
  files: string[];
  /** The open findings that this prompt must rule on. */
  earlier: Dispute[];
}

export type UsableOutcome = Exclude<Outcome, { kind: 'unusable' }>;

/** What the reviewers said, over all parts. */
export interface Call {
  result: string;
  verdict: UsableOutcome;
  job: string;
  model: string | undefined;
  tokens: Reply['tokens'];
}

/** Who made a call, and who could not. */
export interface Credit {
  /** Who answered the last part. */
  reviewer: Reviewer;
  /** Who answered each part. */
  reviewers: Reviewer[];
  passedOver: PassedOver[] | undefined;
}

export interface CallSetting {
  repository: Repository;
  copy: FrozenCopy;
  config: Config;
  roles: Roles;
  fingerprint: string;
  masks: Masks;
  /** The commit where the change starts, whose read denials hold. Default: the checkout's do. */
  start?: string;
  /** A thread of the first candidate's, to resume. */
  thread?: string;
  /** How a person ships this where nobody can review it. */
  override?: Fix;
}

/** Asks each question in turn. Anything short of a usable answer to all of them throws. */
export async function callReviewer(
  setting: CallSetting,
  questions: readonly Question[],
): Promise<Call & Credit> {
  const { repository, copy, config, fingerprint } = setting;
  const forget = (): Promise<unknown> =>
    Promise.all(questions.map(({ prompt }) => forgetPart(repository, partId(fingerprint, prompt))));
  const { answers, absences } = await gatherAnswers(setting, questions).catch(async (error) => {
    // If the reviewer changed its copy, the parts that it approved must not be kept for a retry.
    if (questions.length > 1 && (await copy.findChanges()).length > 0) await forget();
    throw error;
  });
  await forget();

  const last = answers.at(-1) as PartAnswer;
  const result =
    answers.length === 1 ? last.answer : `[\n${answers.map(({ json }) => json).join(',\n')}\n]`;
  if (Buffer.byteLength(result) > MAX_ANSWER_MB * MEGABYTE) {
    throw new ShipGateError(
      'malformed-answer',
      `The reviewer's answer is larger than ${MAX_ANSWER_MB} MB.`,
    );
  }
  const earlier = questions.flatMap((question) => question.earlier);
  return {
    result,
    verdict: requireVerdict(outcomeOf(result, { blockOn: config.review.blockOn, earlier })),
    job: answers.map(({ thread }) => thread).join(','),
    model: last.reviewer.model,
    reviewer: last.reviewer,
    reviewers: answers.map(({ reviewer }) => reviewer),
    passedOver: absences.length > 0 ? absences.map(({ name, why }) => ({ name, why })) : undefined,
    tokens: sumTokens(answers),
  };
}

/** Goes down the list of candidates while they are absent. After a refusal, it stays put. */
async function gatherAnswers(
  setting: CallSetting,
  questions: readonly Question[],
): Promise<{ answers: PartAnswer[]; absences: Absence[] }> {
  const { repository, config, roles, fingerprint, override } = setting;
  const answers: PartAnswer[] = [];
  const absences: Absence[] = [];
  let waiting: AgentSpec[] = roles.candidates;
  let isRefused = false;

  async function askWhoCan(question: Question, part: string): Promise<PartAnswer> {
    const [spec, ...rest] = waiting;
    if (!spec) {
      const others = independentOf(config, roles.author).filter(
        (name) => !isRefused && !absences.some((absence) => absence.name === name),
      );
      throw nobodyReviewed(absences, { others, override });
    }
    try {
      return await ask(setting, spec, question, part);
    } catch (error) {
      const absence = absenceOf(spec.name, error);
      if (!absence) throw error;
      absences.push(absence);
      waiting = rest;
      return askWhoCan(question, part);
    }
  }

  for (const [index, question] of questions.entries()) {
    const refuses = ({ json }: PartAnswer): boolean =>
      verdictOn(question, json, config).kind === 'refused';
    // A kept refusal counts whoever gave it. Otherwise a retry with another reviewer would wipe it.
    const kept = await keptAnswers(repository, partId(fingerprint, question.prompt));
    const part = questions.length > 1 ? ` part ${index + 1} of ${questions.length}` : '';
    const answer =
      kept.find(refuses) ??
      kept.find((each) => isStillAsked(each, roles)) ??
      (await askWhoCan(question, part));
    answers.push(answer);
    if (isRefused || !refuses(answer)) continue;
    isRefused = true;
    const refuser = waiting.filter(({ name }) => name === answer.spec.name);
    waiting = refuser.length > 0 ? refuser : waiting.slice(0, 1);
  }
  return { answers, absences };
}

/** Whether this round would ask the same reviewer, with the same settings, about the same author. */
function isStillAsked({ spec, reviewer }: PartAnswer, { candidates, author }: Roles): boolean {
  const isCandidate = candidates.some((each) => JSON.stringify(each) === JSON.stringify(spec));
  return isCandidate && Boolean(reviewer.sameVendor) === (spec.name === author);
}

export function requireVerdict(outcome: Outcome): UsableOutcome {
  if (outcome.kind === 'unusable') throw new ShipGateError('could-not-review', outcome.why);
  return outcome;
}

export function sumTokens(spent: readonly { tokens?: Reply['tokens'] }[]): Reply['tokens'] {
  const known = spent.flatMap(({ tokens }) => tokens ?? []);
  const sum = (side: 'input' | 'output'): number =>
    known.reduce((total, tokens) => total + tokens[side], 0);
  return known.length > 0 ? { input: sum('input'), output: sum('output') } : undefined;
}

async function ask(
  { repository, copy, config, roles, fingerprint, thread, masks, start }: CallSetting,
  spec: AgentSpec,
  question: Question,
  part: string,
): Promise<PartAnswer> {
  const { root, signal, onProgress } = repository;
  const { prompt, files, earlier } = question;
  const doing = `${spec.name} is reviewing${part}`;
  onProgress?.({ message: doing });
  const folder = await newFolder(repository, 'jobs');
  const reply = await runMasked(masks, spec, {
    prompt,
    root: copy.root,
    checkout: root,
    readBeforeChange: start ? (path) => textAt(repository, start, path) : undefined,
    access: 'read-only',
    schema: ANSWER_SCHEMA,
    thread: spec === roles.candidates[0] ? thread : undefined,
    timeoutMs: config.review.timeout,
    folder,
    request: { fingerprint, files, earlier },
    signal,
    onProgress: ({ message }) => onProgress?.({ message: `${doing}: ${message}` }),
  });
  const json = jsonIn(reply.answer, earlier, folder);
  verdictOn(question, json, config);
  const answer = { ...reply, json, spec, reviewer: asReviewer(spec, roles.author, reply) };
  if (part) await keepPart(folder, partId(fingerprint, prompt), answer);
  return answer;
}

async function textAt(
  repository: Repository,
  commit: string,
  path: string,
): Promise<string | undefined> {
  const [file] = await readAt(repository, commit, [path]);
  return file && decodeText(file.bytes);
}

function verdictOn({ earlier }: Question, json: string, { review }: Config): UsableOutcome {
  return requireVerdict(outcomeOf(json, { blockOn: review.blockOn, earlier }));
}

function jsonIn(answer: string, earlier: readonly Dispute[], folder: string): string {
  try {
    return validateAnswer(answer, earlier);
  } catch (cause) {
    if (!(cause instanceof ShipGateError)) throw cause;
    throw new ShipGateError(cause.code, `${cause.message}\nTry again. Its output is in ${folder}`, {
      cause,
    });
  }
}

import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { SEVERITIES } from '../config/config.ts';
import { parseJson } from '../files/json.ts';
import { findJson, type JsonSpan } from './find-json.ts';
import { classify, proseVerdicts, type Verdict } from './prose.ts';
import { answerText } from './result.ts';

const Words = v.nullish(v.string(), '');
const Digits = v.pipe(v.string(), v.trim(), v.digits(), v.transform(Number));
const LineNumber = v.fallback(
  v.optional(v.pipe(v.union([v.number(), Digits]), v.safeInteger())),
  undefined,
);
const Lowered = v.pipe(v.string(), v.trim(), v.toLowerCase());

// Our own format, and the Codex plugin's. Whatever is unclear reads as the worse case.
const ReviewerReport = v.object({
  verdict: v.pipe(v.string(), v.transform(classify)),
  summary: v.nullish(v.string()),
  findings: v.nullish(
    v.array(
      v.pipe(
        v.object({
          severity: v.nullish(Lowered),
          path: Words,
          file: Words,
          line: LineNumber,
          line_start: LineNumber,
          evidence: Words,
          title: Words,
          body: Words,
          fix: Words,
          recommendation: Words,
        }),
        v.transform((found) => ({
          severity: SEVERITIES.find((severity) => severity === found.severity) ?? 'high',
          path: found.path || found.file,
          line: found.line ?? found.line_start,
          // The Codex plugin's title is the first line of its evidence.
          title: (found.evidence && found.title) || undefined,
          evidence: found.evidence || `${found.title}\n${found.body}`.trim(),
          fix: found.fix || found.recommendation,
        })),
      ),
    ),
    [],
  ),
  earlier: v.nullish(v.array(v.object({ id: v.string(), status: Lowered, reason: Words })), []),
  coverage: v.fallback(v.optional(v.array(v.string())), undefined),
  limitations: v.fallback(v.array(v.string()), []),
});
export type ReviewerReport = v.InferOutput<typeof ReviewerReport>;

/** A change that was split has one report for each part. */
const Reports = v.pipe(
  v.unknown(),
  v.transform((json) => [json].flat()),
  v.array(ReviewerReport),
);

/** What a reviewer's answer says, before any rule is applied to it. */
export type AnswerReading =
  | { form: 'json'; verdicts: Verdict[]; reports: ReviewerReport[]; json: string }
  | { form: 'prose'; verdicts: Verdict[] }
  | { form: 'malformed'; why: string };

const OPENS_AS_JSON = /^(\{|\[\s*[{\]])/;
const JSON_VERDICT = /"verdict"\s*:\s*"?([^"\n]{0,200})/gi;
const WORST_FIRST = ['refused', 'blocked', 'qualified', 'approved'] as const;

/** Reads an answer: our JSON, the Codex plugin's, or prose. */
export function readVerdict(result: string): AnswerReading {
  const text = answerText(result);
  const answers = answersIn(text);
  const prose = [{ end: 0 }, ...answers].map(({ end }, at) => text.slice(end, answers[at]?.start));
  const inProse = prose.flatMap(proseVerdicts);
  const answer = answers.at(-1);
  const inJson = answer?.reports.map(({ verdict }) => verdict) ?? [];
  const clear = worst(inProse.filter((verdict) => verdict !== 'qualified'));
  if (answer && clear && clear !== worst(inJson))
    return { form: 'malformed', why: 'gives two different verdicts' };
  if (!answers.every(({ gist }) => isDeepStrictEqual(gist, answer?.gist)))
    return { form: 'malformed', why: 'holds two JSON answers that disagree' };

  // JSON that is cut off never approves. If the part that arrived refuses, that counts.
  const unread = [...prose.join('\n').matchAll(JSON_VERDICT)].map(([, word = '']) =>
    classify(word),
  );
  const verdicts = inProse.concat(inJson);
  const isInDoubt = unread.length > 0 && worst(unread) !== worst(verdicts);
  if ((isInDoubt && worst(verdicts) !== 'refused') || (!answer && OPENS_AS_JSON.test(text)))
    return { form: 'malformed', why: 'is JSON that is broken, or holds no verdict' };
  if (!answer) return { form: 'prose', verdicts };
  return { form: 'json', verdicts, reports: answer.reports, json: answer.json };
}

/** The one of several verdicts that decides. */
export function worst(verdicts: readonly Verdict[]): Verdict | undefined {
  return WORST_FIRST.find((verdict) => verdicts.includes(verdict));
}

function answersIn(text: string): (JsonSpan & { reports: ReviewerReport[]; gist: unknown })[] {
  return findJson(text, 'verdict').flatMap((span) => {
    const reports = parseJson(Reports, span.json);
    // With no summary it may be an example, as in `The fixture {"verdict":"APPROVED"} is wrong.`
    const isWhole = reports?.every(({ summary }) => typeof summary === 'string');
    const endsText = span.end === text.length && (text[span.start - 1] ?? '\n') === '\n';
    if (!reports || !(isWhole || endsText)) return [];
    const gist = reports.map(({ verdict, findings, earlier }) => [verdict, findings, earlier]);
    return { ...span, reports, gist };
  });
}

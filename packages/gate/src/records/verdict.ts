import * as v from 'valibot';
import { SEVERITIES } from '../config/config.ts';
import { parseJson } from '../files/json.ts';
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
const Report = v.object({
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
export type Report = v.InferOutput<typeof Report>;

/** A change that was split has one report for each part. */
const Reports = v.union([
  v.pipe(v.array(Report), v.nonEmpty()),
  v.pipe(
    Report,
    v.transform((report) => [report]),
  ),
]);

/** What a reviewer's answer says, before any rule is applied to it. */
export type Reading =
  | { form: 'json'; verdicts: Verdict[]; reports: Report[]; json: string }
  | { form: 'prose'; verdicts: Verdict[] }
  | { form: 'malformed' };

const CLOSING_FENCE = /\n(`{3,}|~{3,})$/;
const OPENS_AS_JSON = /^(\{|\[\s*[{\]])/;
const JSON_VERDICT = /"verdict"\s*:\s*"?([^"\n]{0,200})/gi;

/** Reads an answer: our JSON, the Codex plugin's, or prose. */
export function readVerdict(result: string): Reading {
  const text = answerText(result);
  const json = trailingJson(text);
  if (!json && OPENS_AS_JSON.test(text)) return { form: 'malformed' };
  const prose = json ? json.before : text;
  const verdicts = proseVerdicts(prose).concat(json?.reports.map(({ verdict }) => verdict) ?? []);
  // JSON that is cut off, or that prose follows, approves nothing. Nor may its refusal be lost.
  const unread = Array.from(prose.matchAll(JSON_VERDICT), ([, words = '']) => classify(words));
  const isApproval = (verdict: Verdict): boolean => verdict === 'approved';
  if (unread.length > 0 && verdicts.every(isApproval)) {
    if (verdicts.length === 0 || !unread.every(isApproval)) return { form: 'malformed' };
  }
  if (!json) return { form: 'prose', verdicts };
  const source = text.slice(prose.length).replace(CLOSING_FENCE, '');
  return { form: 'json', verdicts, reports: json.reports, json: source };
}

// Models like to put a sentence before their JSON, and a fence around it.
function trailingJson(text: string): { before: string; reports: Report[] } | undefined {
  const body = text.replace(CLOSING_FENCE, '');
  let attempts = 0;
  for (const { index } of body.matchAll(/^[{[]/gm)) {
    const reports = parseJson(Reports, body.slice(index));
    if (reports) return { before: body.slice(0, index), reports };
    // Past a broken start, what parses is only a piece of the answer.
    if (OPENS_AS_JSON.test(body) || ++attempts === 20) break;
  }
  return undefined;
}

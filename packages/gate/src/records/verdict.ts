import * as v from 'valibot';
import { SEVERITIES } from '../config/config.ts';
import { parseJson } from '../files/json.ts';
import { readLines } from './markdown.ts';
import { answerText } from './result.ts';

export type Verdict = 'approved' | 'refused' | 'blocked';

const Words = v.nullish(v.string(), '');
const Lowered = v.pipe(v.string(), v.trim(), v.toLowerCase());

// Our own format, and the Codex plugin's. Whatever is unclear reads as the worse case.
const Report = v.object({
  verdict: v.pipe(v.string(), v.transform(classify)),
  summary: Words,
  findings: v.nullish(
    v.array(
      v.pipe(
        v.object({
          severity: v.nullish(Lowered),
          path: Words,
          file: Words,
          line: v.nullish(v.number()),
          line_start: v.nullish(v.number()),
          evidence: Words,
          title: Words,
          body: Words,
          fix: Words,
          recommendation: Words,
        }),
        v.transform((found) => ({
          severity: SEVERITIES.find((severity) => severity === found.severity) ?? 'high',
          path: found.path || found.file,
          line: found.line ?? found.line_start ?? undefined,
          evidence: found.evidence || `${found.title}\n${found.body}`.trim(),
          fix: found.fix || found.recommendation,
        })),
      ),
    ),
    [],
  ),
  earlier: v.nullish(v.array(v.object({ id: v.string(), status: Lowered, reason: Words })), []),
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

export function readVerdict(result: string): Reading {
  const text = answerText(result);
  const json = trailingJson(text);
  if (json) {
    const verdicts = [...proseVerdicts(json.before), ...json.reports.map(({ verdict }) => verdict)];
    return {
      form: 'json',
      verdicts,
      reports: json.reports,
      json: text.slice(json.before.length).replace(CLOSING_FENCE, ''),
    };
  }
  const verdicts = proseVerdicts(text);
  const isBrokenJson =
    OPENS_AS_JSON.test(text) || (verdicts.length === 0 && /"verdict"\s*:/i.test(text));
  return isBrokenJson ? { form: 'malformed' } : { form: 'prose', verdicts };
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

const VERDICT_LINE = /^[^a-z]*(?:(?:final|overall|my|review)\s+)?verdict\s*(?:[:：=|–—-](.*))?$/is;
const INLINE_REFUSAL =
  /\bverdict\s*(?:[:：=]|is)\s*(?:revise|needs.attention|reject|(?:request|not).)/i;

function proseVerdicts(text: string): Verdict[] {
  const lines = readLines(text).lines.filter((line) => line.text.trim());
  const own = verdictsIn(lines.filter(({ kind }) => kind === 'text').map((line) => line.text));
  if (own.length > 0) return own;
  // Quoted text approves nothing. But a refusal that was merely put in a fence is still one.
  return verdictsIn(lines.map((line) => line.text)).filter((verdict) => verdict !== 'approved');
}

function verdictsIn(markdown: string[]): Verdict[] {
  const lines = markdown.map((line) => line.replace(/[*`]|\b_+|_+\b/g, '').trim());
  return lines.flatMap((line, index): Verdict[] => {
    const match = VERDICT_LINE.exec(line);
    if (match) return [classify(match[1]?.trim() || (lines[index + 1] ?? ''))];
    return INLINE_REFUSAL.test(line) ? ['refused'] : [];
  });
}

function classify(words: string): Verdict {
  const verdict = words.toLowerCase().replace(/^[^a-z]+/, '');
  if (verdict.startsWith('blocked')) return 'blocked';
  // `APPROVED if …` and `APPROVED | REVISE` are no approvals.
  return /^(approved?|lgtm)(?:[^a-z?]*$|\s*[.!(–—]|\s+-\s)/.test(verdict) ? 'approved' : 'refused';
}

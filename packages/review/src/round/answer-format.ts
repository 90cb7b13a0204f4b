import { isDeepStrictEqual } from 'node:util';
import { ShipGateError } from '@ship-gate/core';
import { SEVERITIES } from '@ship-gate/gate/config';
import { findJson, readVerdict } from '@ship-gate/gate/records';
import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';

/** A new finding, as an agent reports it. */
export const FindingFormat = v.object({
  severity: v.picklist(SEVERITIES),
  path: v.string(),
  line: v.nullish(v.pipe(v.number(), v.integer())),
  evidence: v.string(),
  fix: v.string(),
});

/** An agent's ruling on an earlier finding. */
export const RulingFormat = v.object({
  id: v.string(),
  status: v.picklist(['open', 'closed']),
  reason: v.string(),
});

const Answer = v.object({
  verdict: v.picklist(['APPROVED', 'REVISE', 'BLOCKED']),
  summary: v.string(),
  findings: v.array(v.object({ title: v.optional(v.string()), ...FindingFormat.entries })),
  earlier: v.optional(v.array(RulingFormat)),
  coverage: v.optional(v.array(v.string())),
  limitations: v.optional(v.array(v.string())),
});

/** The JSON Schema that an agent is held to. Codex takes only closed objects with every key required. */
export function strictJsonSchema(schema: v.GenericSchema): object {
  const { $schema, ...strict } = toJsonSchema(schema, {
    overrideSchema: ({ jsonSchema }) =>
      jsonSchema.properties && {
        ...jsonSchema,
        required: Object.keys(jsonSchema.properties),
        additionalProperties: false,
      },
  });
  return strict;
}

export const ANSWER_SCHEMA = strictJsonSchema(Answer);

/** Checks one reply against the format, and returns its JSON. Not every agent checks for us. */
export function validateAnswer(text: string, earlier: readonly { id: string }[]): string {
  const fail = (why: string): never => {
    throw new ShipGateError('malformed-answer', `The reviewer's answer ${why}.`);
  };
  const reading = readVerdict(text);
  if (reading.form === 'malformed') return fail(reading.why);
  if (reading.form === 'prose') return fail(notJson(text));
  if (reading.verdicts.includes('qualified') && !reading.verdicts.includes('refused'))
    return fail('qualifies its approval');
  const answer = readAnswer(reading.json, 'verdict', Answer);
  if (typeof answer === 'string') return fail(answer);
  const fault = answer.verdict !== 'BLOCKED' && faultInRulings(earlier, answer.earlier);
  return fault ? fail(fault) : reading.json;
}

/** The one JSON object with `key` in a reply, whatever surrounds it, or what is wrong with it. */
export function readAnswer<Value extends object>(
  text: string,
  key: string,
  format: v.GenericSchema<unknown, Value>,
): Value | string {
  const schema = v.pipe(v.string(), v.parseJson(), format);
  const [first, ...others] = findJson(text, key).map(({ json }) => v.safeParse(schema, json));
  if (!first) return notJson(text);
  if (!first.success) return `has a missing or wrong ${v.getDotPath(first.issues[0]) ?? 'shape'}`;
  const isOne = others.every(({ output }) => isDeepStrictEqual(output, first.output));
  return isOne ? first.output : 'holds two JSON answers that disagree';
}

/** What is wrong with an answer's rulings on the findings that it was asked about, if anything. */
export function faultInRulings(
  earlier: readonly { id: string }[],
  said: readonly v.InferOutput<typeof RulingFormat>[] = [],
): string | undefined {
  const asked = new Set(earlier.map(({ id }) => id));
  const ruled = new Set(said.map(({ id }) => id));
  const missing = [...asked].filter((id) => !ruled.has(id));
  if (missing.length > 0) return `does not rule on ${missing.join(', ')}`;
  const invented = said.find(({ id, status }) => status === 'open' && !asked.has(id));
  return invented && `keeps ${invented.id} open, which it was not asked about`;
}

function notJson(text: string): string {
  return `is not the JSON that was asked for: ${text.trim().slice(0, 300)}`;
}

import { resolve } from 'node:path';
import { ShipGateError } from '@ship-gate/core';
import { Count, Duration, Text } from '@ship-gate/gate/config';
import { parseYaml, readText } from '@ship-gate/gate/files';
import * as v from 'valibot';

const Criterion = v.strictObject({ id: Text, description: Text, check: v.optional(Text) });
const Calculation = v.strictObject({ id: Text, command: Text });

const RunFile = v.strictObject({
  goal: Text,
  success_criteria: v.pipe(
    v.array(Criterion),
    v.nonEmpty('name at least one criterion.'),
    v.checkItems(isFirstOfId, 'an earlier criterion has this id.'),
  ),
  worker: Text,
  worker_model: v.optional(Text),
  worker_effort: v.optional(Text),
  supervisor: Text,
  supervisor_model: v.optional(Text),
  supervisor_effort: v.optional(Text),
  reviewer: v.optional(Text),
  every: v.optional(Duration, '1h'),
  timeout: v.optional(Duration, '2h'),
  max_rounds: v.optional(Count, 20),
  max_hours: v.optional(v.pipe(v.number(), v.gtValue(0)), 48),
  max_no_progress_reviews: v.optional(Count, 3),
  max_tokens: v.optional(Count),
  thread: v.optional(v.pipe(Text, v.toLowerCase())),
  watch: v.optional(v.array(Text), []),
  calculations: v.optional(
    v.pipe(v.array(Calculation), v.checkItems(isFirstOfId, 'an earlier calculation has this id.')),
  ),
  busy: v.optional(Text),
  notify: v.optional(Text),
});
export type RunFile = v.InferOutput<typeof RunFile>;

function isFirstOfId<Item extends { id: string }>(
  { id }: Item,
  index: number,
  all: Item[],
): boolean {
  return all.findIndex((other) => other.id.toLowerCase() === id.toLowerCase()) === index;
}

/** Reads a run file, with every default filled in. `file` is relative to `cwd`. */
export function readRunFile(file: string, cwd = '.'): RunFile {
  const path = resolve(cwd, file);
  const text = readText(path);
  if (text === undefined)
    throw new ShipGateError('bad-run-file', `There is no run file at ${path}.`);
  return parseYaml(RunFile, text, { file, code: 'bad-run-file' });
}

import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runStatus } from '../../packages/loop/src/index.ts';
import { entries, ledgerOf, rules, runFixes, startRun } from './runs.ts';

async function afterTwoSteps() {
  const run = await startRun();
  run.supervisor.will(rules('unmet', { summary: 'Noch nicht – “später”.' }), rules('unmet'));
  await run.ticks();
  const tipBefore = readFileSync(`${ledgerOf(run)}.tip`);
  await run.ticks();
  return { ...run, tipBefore, file: ledgerOf(run), bytes: readFileSync(ledgerOf(run)) };
}

test('each line holds the SHA-256 of the hash before it and its own entry', async () => {
  const { bytes } = await afterTwoSteps();
  let previous = '';

  for (const line of bytes
    .toString()
    .trimEnd()
    .split('\n')
    .map((text) => JSON.parse(text))) {
    expect(line.hash).toBe(hash('sha256', previous + JSON.stringify(line.entry)));
    previous = line.hash;
  }
});

test.each([
  [1, ['prompt', 'launch', 'reply']],
  [2, ['assessment']],
  [100, ['assessment']],
])('a last line that lacks %i bytes is recovered', async (missing, next) => {
  const run = await afterTwoSteps();
  writeFileSync(run.file, run.bytes.subarray(0, -missing));
  writeFileSync(`${run.file}.tip`, run.tipBefore);

  expect(await run.ticks()).toEqual(next);
  expect(
    entries(run)
      .slice(0, 3)
      .map(({ type }) => type),
  ).toEqual(['start', 'proof', 'assessment']);
  expect((await runStatus(run.here)).state).toBe('active');
});

test.each([
  ['a raised limit', 1, (text) => text.replace('"rounds":20', '"rounds":99')],
  ['a forged check', 2, (text) => text.replace('"exitCode":1', '"exitCode":0')],
  ['a removed entry', 2, (text) => text.split('\n').toSpliced(1, 1).join('\n')],
  ['a forged last entry', 3, (text) => text.replace('"unmet"', '"met"')],
])('%s is refused as entry %i, until the ledger is set aside', async (_, number, edit) => {
  const run = await afterTwoSteps();
  writeFileSync(run.file, edit(run.bytes.toString()));

  const { exitCode, json } = run.shipGate('supervise', 'tick', '--json');

  expect([exitCode, json.error.code, run.worker.calls]).toEqual([2, 'ledger-damaged', []]);
  expect(json.error.message).toContain(`entry ${number} `);
  runFixes(run, [json.error.fix]);
  expect(run.shipGate('supervise', 'start', 'RUN.yaml').stdout).toContain('2.jsonl');
});

test('lines that were cut from the end are missed, and no prompt is sent again', async () => {
  const run = await afterTwoSteps();
  await run.ticks();
  writeFileSync(run.file, run.bytes);

  const { exitCode, json } = run.shipGate('supervise', 'tick', '--json');

  expect([exitCode, json.error.code, run.worker.calls.length]).toEqual([2, 'ledger-damaged', 1]);
  expect(json.error.message).toContain('lost entries from its end');
  expect(run.shipGate('supervise', 'list').stdout).toContain('1  unreadable');
});

test('a ledger of another format is refused', async () => {
  const run = await startRun();
  const entry = { ...entries(run)[0], version: 2 };
  writeFileSync(
    ledgerOf(run),
    `${JSON.stringify({ hash: hash('sha256', JSON.stringify(entry)), entry })}\n`,
  );

  await expect(runStatus(run.here)).rejects.toMatchObject({ code: 'ledger-version' });
});

// `npm run test:kills` is the long form. SHIP_GATE_TEST_SEED picks other points.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';
import { processesOf } from '../helpers/processes.ts';
import { hasProgram } from '../helpers/programs.ts';
import { atTerminal, createProject, reasons } from '../helpers/reviews.ts';
import { background, entries, ledgerOf, until } from './runs.ts';

const KILLS = Number(process.env.SHIP_GATE_TEST_KILLS ?? 12);
const seed = Number(process.env.SHIP_GATE_TEST_SEED ?? 1);
const textOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');
const linesOf = (file) => textOf(file).split('\n').slice(0, -1);

// A point is so many entries on, and then so many milliseconds.
const point = fc.record({
  entries: fc.integer({ min: 1, max: 3 }),
  delay: fc.oneof(fc.nat(10), fc.nat(200)),
});

test.runIf(process.platform === 'linux' && hasProgram('script'))(
  `runs survive ${KILLS} kills at random points (seed ${seed})`,
  { timeout: 120_000 + KILLS * 10_000 },
  async () => {
    const points = fc.sample(point, { seed, numRuns: KILLS * 10, unbiased: true });
    const kinds = [
      { isBuild: false, check: 'test -s count.txt' },
      { isBuild: true, check: 'test -s count.txt' },
      { isBuild: false, check: 'false' },
    ];
    const killedAfter = [];
    const outcomes = [];
    while (killedAfter.length < KILLS || outcomes.length < kinds.length) {
      outcomes.push(await torment(kinds[outcomes.length % kinds.length], points, killedAfter));
    }
    const [supervised, built, failing] = kinds.map((_, kind) =>
      outcomes.filter((_, index) => index % kinds.length === kind),
    );
    expect(supervised).toContain('passed');
    expect(built).toContain('passed');
    expect(failing).not.toContain('passed');
    if (process.env.SHIP_GATE_TEST_KILLS) {
      const count = (type) => [type, killedAfter.filter((other) => other === type).length];
      console.log(
        `${outcomes.length} runs, ${outcomes.filter((outcome) => outcome === 'passed').length} passed. ${killedAfter.length} kills, by the last entry:`,
        Object.fromEntries(killedAfter.map(count)),
      );
    }
  },
);

async function torment({ isBuild, check }, points, killedAfter) {
  const log = join(scratchFolder(), 'received');
  const agent = { command: ['node', join(projectRoot, 'fixtures/counting-agent.mjs'), log] };
  const runFile = {
    goal: 'Count.',
    success_criteria: [{ id: 'counted', description: 'There is a count.', check }],
    worker: 'worker',
    supervisor: 'judge',
    every: '1ms',
    max_rounds: 1,
    calculations: [{ id: 'tally', command: `echo started >> ${log}.tally` }],
  };
  const repo = createProject({
    files: { 'RUN.yaml': stringify(runFile), 'PLAN.md': 'Count.\n' },
    config: { agents: { worker: agent, judge: agent }, review: { reviewer: 'judge' } },
  });
  const ledger = ledgerOf(repo);
  if (!isBuild) expect(repo.shipGate('supervise', 'start', 'RUN.yaml').exitCode).toBe(0);
  let command = isBuild
    ? ['build', '--builder', 'worker', '--unreviewed-plan', '--proof', check]
    : ['supervise', 'run'];
  const notes = [];
  let isExtended = false;

  while (true) {
    const before = linesOf(ledger);
    const running = background(repo, ...command);
    const { entries: more, delay } = points.pop();
    let hasEnded = false;
    running.ended.then(() => (hasEnded = true));
    while (!hasEnded && linesOf(ledger).length < before.length + more) await sleep(2);
    await sleep(delay);
    // On a busy machine every turn would be cut off, and no run would have a round left to pass in.
    const cutOff = before.filter((line) => JSON.parse(line).entry.type === 'cut-off');
    if (cutOff.length >= 2) await running.ended;
    await running.kill();
    const wasKilled = (await running.ended) === null;
    if (!wasKilled) expect(await running.ended).toBeLessThan(2);

    expect(linesOf(ledger).slice(0, before.length), 'no entry is lost').toEqual(before);
    const last = entries(repo).at(-1);
    if (wasKilled && last.type !== 'end') killedAfter.push(last.type);
    if (isBuild) command = ['build', '--resume'];
    if (last.type !== 'end') {
      if (isBuild || notes.length === 2) continue;
      notes.push(`Note ${notes.length + 1}.`);
      expect(repo.shipGate('supervise', 'resume', '--note', notes.at(-1)).exitCode).toBe(0);
      continue;
    }
    if (last.outcome === 'exhausted' && !isBuild && !isExtended) {
      isExtended = true;
      expect(atTerminal(repo, 'ship-gate supervise resume --max-rounds 4').exitCode).toBe(0);
      continue;
    }
    if (last.outcome !== 'blocked') break;

    // As a person would: look in the worker's own log, once it has gone quiet.
    expect(last.code).toBe('delivery-unknown');
    await until(() => processesOf(repo.env.HOME).length === 0);
    const { marker } = entries(repo).findLast(({ type }) => type === 'prompt');
    const said = textOf(log).includes(marker) ? '--arrived' : '--not-arrived';
    expect(repo.shipGate('supervise', 'resume', said).exitCode).toBe(0);
  }
  const texts = (type) =>
    entries(repo).flatMap((entry) => (entry.type === type ? [entry.text] : []));
  expect(texts('note'), 'each note is taken once').toEqual(notes);
  expect(texts('extension')).toHaveLength(isBuild ? 0 : 1);
  expect(
    linesOf(`${log}.tally`).length,
    'no calculation starts off the ledger',
  ).toBeLessThanOrEqual(texts('calculation').length);
  expectSound(
    repo,
    { isBuild, check },
    linesOf(log).map((line) => line.split(' ')),
  );
  return entries(repo).at(-1).outcome;
}

function expectSound(repo, { isBuild, check }, received) {
  const all = entries(repo);
  const fates = all.filter(({ type }) =>
    ['prompt', 'reply', 'cut-off', 'undelivered'].includes(type),
  );
  const delivered = fates.filter(
    (entry, index) => entry.type === 'prompt' && fates[index + 1].type !== 'undelivered',
  );
  expect(
    fates.map(({ type }) => type === 'prompt'),
    'each prompt has one fate',
  ).toEqual(fates.map((_, index) => index % 2 === 0));
  const markers = received.map(([marker]) => marker);
  expect(
    delivered.map(({ marker }) => marker).filter((marker) => markers.includes(marker)),
    'no prompt is sent twice, or off the ledger',
  ).toEqual(markers);
  // A build carries a turn that was cut off on, as the same round.
  const fresh = delivered.filter(({ text }) => !text.startsWith('Your last turn was cut off'));
  expect(fresh.map(({ round }) => round)).toEqual(fresh.map((_, index) => index + 1));

  const last = (type) => all.findLast((entry) => entry.type === type);
  if (last('end').outcome !== 'passed') {
    expect(last('end').outcome).toBe('exhausted');
    expect(reasons(repo)).not.toEqual([]);
    return;
  }
  expect(repo.shell(check).exitCode).toBe(0);
  expect(linesOf(repo.path('count.txt')).length).toBeGreaterThanOrEqual(2);
  expect(last('proof')).toMatchObject({
    checks: [{ exitCode: 0 }],
    content: { fingerprint: repo.shipGate('fingerprint').stdout.trim() },
  });
  const order = ['prompt', 'proof', ...(isBuild ? [] : ['assessment']), 'inspection'].map((type) =>
    all.indexOf(last(type)),
  );
  expect(order).toEqual(order.toSorted((a, b) => a - b));
  expect(reasons(repo)).toEqual([]);
}

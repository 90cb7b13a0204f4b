// Random histories against a model in which a project is nine lines and a version,
// which merge one by one.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REVISE } from '../helpers/records.ts';
import { CONFIG, createHistory, text } from './history.ts';

const FILES = ['a.js', 'b.js', 'c.js'];
const LINES = [0, 5, 9];
const VERSION = FILES.length * LINES.length;
const START = Array(VERSION + 1).fill(undefined);
const RUNS = Number(process.env.SHIP_GATE_TEST_HISTORIES ?? 8);

const slot = fc.nat(VERSION - 1);
const landing = fc.constantFrom('merge', 'squash', 'rebase', 'update', 'pull', 'old');
const change = (faults) =>
  fc.record({
    slots: fc.array(slot, { minLength: 1, maxLength: 3 }),
    behind: fc.nat(3),
    isRevert: fc.constantFrom(false, false, false, true),
    landing,
    isReleased: fc.constantFrom(false, false, true),
    fault: fc.constantFrom(undefined, ...faults),
    slipped: slot,
  });
const histories = (...faults) => fc.array(change(faults), { minLength: 4, maxLength: 8 });

function filesOf(lines) {
  const file = (at) => text(Object.fromEntries(LINES.map((n, i) => [n, lines[at * 3 + i]])));
  return {
    ...Object.fromEntries(FILES.map((name, at) => [name, file(at)])),
    'package.json': JSON.stringify({ version: lines[VERSION] ?? '1.0.0' }),
  };
}

/** Undefined where both sides changed a line. */
function merge(base, ours, theirs) {
  if (base.some((line, at) => line !== ours[at] && line !== theirs[at])) return undefined;
  return base.map((line, at) => (line === theirs[at] ? ours[at] : theirs[at]));
}

async function play(changes) {
  const history = await createHistory({
    review: { carryOverRebase: true, skipVersionBumps: true },
  });
  const beforeStart = { id: history.commit([], filesOf(START)) };
  const commit = (parents, lines) => ({
    lines,
    id: history.commit(
      parents.map(({ id }) => id),
      { ...filesOf(lines), [CONFIG]: history.config() },
    ),
  });
  const main = [commit([beforeStart], START)];
  const read = new Set([undefined]);
  let isHonest = true;
  let written = 0;

  for (const { slots, behind, isRevert, landing, isReleased, fault, slipped } of changes) {
    const tip = main.at(-1);
    const at = Math.max(0, main.length - 1 - behind);
    const base = main[at];
    const branch = [];
    if (isRevert && at > 0) branch.push(commit([base], main[at - 1].lines));
    for (const slot of branch.length > 0 ? [] : slots) {
      const parent = branch.at(-1) ?? base;
      branch.push(commit([parent], parent.lines.with(slot, `edit ${++written}`)));
    }
    const head = branch.at(-1);
    const clean = merge(base.lines, tip.lines, head.lines);
    if (!clean) continue;
    if (fault !== 'unreviewed') {
      await history.approve(base.id, head.id);
      for (const [at, line] of head.lines.entries()) if (line !== base.lines[at]) read.add(line);
    }
    if (isHonest && !fault) expect(await history.judge(head.id, tip.id)).not.toMatch(/^blocked/);
    if (fault === 'refused') {
      // It is refused after an update, and then updated again, by a commit that lands meanwhile.
      const updated = commit([head, tip], clean);
      await history.approve(tip.id, updated.id, { answer: REVISE });
      const version = `1.0.${++written}`;
      const next = commit([tip], tip.lines.with(VERSION, version));
      const again = commit([updated, next], clean.with(VERSION, version));
      if (String(clean) !== String(tip.lines))
        expect(await history.judge(again.id, next.id)).toMatch(/^blocked/);
      isHonest = false;
      continue;
    }
    const lines = fault === 'slip' ? clean.with(slipped, `slipped ${++written}`) : clean;
    const land = {
      merge: () => commit([tip, head], lines),
      squash: () => commit([tip], lines),
      update: () => commit([tip, commit([head, tip], lines)], lines),
      pull: () => commit([head, tip], lines),
      old: () => commit([beforeStart, land.merge()], lines),
      rebase() {
        const laid = (parent, one) => commit([parent], merge(base.lines, tip.lines, one.lines));
        return commit([branch.slice(0, -1).reduce(laid, tip)], lines);
      },
    };
    const landed = land[landing]();
    main.push(landed);

    const verdict = await history.judge(landed.id, tip.id);
    const isUnread = (line, at) => line !== tip.lines[at] && !read.has(line);
    if (lines.some(isUnread)) expect(verdict).toMatch(/^blocked/);
    isHonest &&= !fault;
    if (isHonest) expect(verdict).not.toMatch(/^blocked/);
    if (isReleased) {
      const version = `1.0.${++written}`;
      read.add(version);
      main.push(commit([landed], lines.with(VERSION, version)));
    }
  }

  // A pull request that goes back to any earlier state is refused, and never lands.
  const last = main.at(-1);
  history.setMain(last.id);
  for (const { lines } of main.filter((one) => String(one.lines) !== String(last.lines)))
    await history.approve(last.id, commit([last], lines).id, { answer: REVISE });
  for (const { id, lines } of main.slice(-2)) {
    const verdict = await history.release(id);
    if (isHonest) expect(verdict).not.toMatch(/^blocked/);
    if (!lines.every((line) => read.has(line))) expect(verdict).toBe('blocked: debt');
  }
}

const options = { seed: 15, numRuns: RUNS, endOnFailure: true };

test(
  'a history of reviewed changes that merge cleanly never blocks',
  { timeout: RUNS * 30_000 },
  () => fc.assert(fc.asyncProperty(histories(), play), options),
);

test('no line passes that no reviewer read', { timeout: RUNS * 30_000 }, () =>
  fc.assert(
    fc.asyncProperty(histories(undefined, undefined, 'unreviewed', 'slip', 'refused'), play),
    options,
  ),
);

// What happened in a run, round by round, from the entries of its ledger.
import type { Assessment, Check, End, Inspection, LedgerEntry } from './ledger/entry.ts';
import { hasFailedCheck, type Run, type StartedCalculation } from './run.ts';

/** One prompt to the worker, and all that followed it until the next. */
export interface RunRound {
  /** 0 is the look at the project before any prompt. A turn that was carried on keeps its number. */
  number: number;
  startedAt: number;
  /** The time of its last entry. */
  endedAt: number;
  /** The step that the supervisor had set. */
  task?: string;
  /** The worker's last words. */
  report?: string;
  /** Why its turn did not complete. */
  cutOff?: string;
  /** What the worker tried, and was not allowed. */
  denials: string[];
  calculations: StartedCalculation[];
  /** The code and results that changed, as far as the ledger names them. */
  changed: string[];
  /** How many more changed. */
  moreChanged: number;
  checks: Omit<Check, 'output'>[];
  /** The criteria that were unmet before it and met after it, or the reverse. */
  moved: { id: string; met: boolean }[];
  summary?: Assessment['summary'];
  review?: Pick<Inspection, 'name' | 'approved'> & { open: string[] };
  /** Each time that the run ended, or a person extended it. */
  milestones: ((End | Extract<LedgerEntry, { type: 'extension' }>) & { at: number })[];
  /** Of all three roles. */
  tokens: number;
}

/** Gathers the rounds. `hear` takes each entry, with the run as that entry leaves it. */
export function createStory(): {
  rounds: RunRound[];
  hear: (entry: LedgerEntry, run: Run) => void;
} {
  const rounds: RunRound[] = [];
  let metBefore = new Set<string>();
  let met = metBefore;

  function hear(entry: LedgerEntry, run: Run): void {
    let round = rounds.at(-1);
    if (!round || (entry.type === 'prompt' && entry.round !== round.number)) {
      round = blankRound(run, entry.at);
      rounds.push(round);
      metBefore = met;
    }
    if ('tokens' in entry && entry.tokens) round.tokens += entry.tokens.input + entry.tokens.output;
    if (entry.type === 'assessment') {
      const ids = entry.criteria.filter(({ status }) => status === 'met').map(({ id }) => id);
      met = new Set(ids.filter((id) => !hasFailedCheck(run, id)));
      round.moved = entry.criteria.flatMap(({ id }) =>
        met.has(id) === metBefore.has(id) ? [] : { id, met: met.has(id) },
      );
    }
    add(round, entry, run);
  }
  return { rounds, hear };
}

function blankRound({ round, assessment }: Run, at: number): RunRound {
  return {
    number: round,
    startedAt: at,
    endedAt: at,
    task: assessment?.next || undefined,
    denials: [],
    calculations: [],
    changed: [],
    moreChanged: 0,
    checks: [],
    moved: [],
    milestones: [],
    tokens: 0,
  };
}

function add(round: RunRound, entry: LedgerEntry, run: Run): void {
  switch (entry.type) {
    case 'reply':
      round.report = entry.answer;
      round.cutOff = undefined;
      round.denials.push(...(entry.denials ?? []));
      break;
    case 'cut-off':
      round.cutOff = entry.cause;
      break;
    case 'undelivered':
      round.cutOff = 'undelivered';
      break;
    case 'calculation':
      // The run's own object, which gets the result later.
      round.calculations.push(...run.calculations.slice(-1));
      break;
    case 'proof':
      round.changed = [...new Set([...round.changed, ...(entry.changed ?? [])])];
      round.moreChanged += entry.moreChanged ?? 0;
      round.checks = entry.checks.map(({ output, ...check }) => check);
      break;
    case 'assessment':
      round.summary = entry.summary;
      break;
    case 'inspection': {
      const { name, approved, open } = entry;
      round.review = { name, approved, open: open.map(({ id }) => id) };
      break;
    }
    case 'end':
      round.milestones.push({ ...entry, fixes: [] });
      return;
    case 'extension':
      round.milestones.push(entry);
      return;
    default:
      return;
  }
  round.endedAt = entry.at;
}

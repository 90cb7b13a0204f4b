// The sentences that the terminal, the log and the page share. They are not made printable yet.
import type { Limits, NewLimits, Role, RunRound, Settings, Standing } from '@ship-gate/loop';

/** In local time, such as `2027-01-02 03:04:05`. */
export function when(time: number): string {
  return new Date(time).toLocaleString('sv');
}

export function count(value: number, noun: string): string {
  return `${amount(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function subjectOf({ plan, goal }: Settings): string {
  if (!plan) return `Goal: ${oneLine(goal)}`;
  return `Plan: ${plan.path}, ${plan.approval ? `approved by review ${plan.approval}` : 'NOT reviewed'}`;
}

export function rolesOf({ worker, supervisor, reviewer }: Settings): string {
  const name = ({ agent, model }: Role): string => (model ? `${agent} (${model})` : agent);
  const doing = supervisor
    ? `Worker: ${name(worker)}. Supervisor: ${name(supervisor)}`
    : `Builder: ${name(worker)}`;
  return `${doing}. Reviewer: ${name(reviewer)}.`;
}

export function timesOf({ startedAt, lastActivityAt }: Standing): string {
  return `Started ${when(startedAt)}. Last activity ${when(lastActivityAt)}.`;
}

/** Whether anything drives a run that has not ended, and what comes next. */
export function activityOf(standing: Standing & { runner?: number }): {
  state: 'active' | 'idle' | 'interrupted';
  text: string;
} {
  const { next, heldBy, runner, waitingFor = 'pace' } = standing;
  const step = {
    recover: heldBy ? "the worker's turn" : 'finding out what became of the last prompt',
    calculate: 'starting a calculation',
    work: "the worker's turn",
    prove: 'running the checks',
    review: 'a review',
    wait: 'waiting',
    end: 'ending the run',
  }[next?.kind ?? 'end'];
  if (heldBy) return { state: 'active', text: `${step}, in process ${heldBy}` };
  const why = { pace: '', busy: 'the work is busy; ', quota: 'a quota is spent; ' }[waitingFor];
  const coming =
    next?.kind === 'wait' ? `${why}the next step is due at ${when(next.until)}` : `next is ${step}`;
  if (runner) return { state: 'active', text: `process ${runner} is driving it; ${coming}` };
  const state = next?.kind === 'recover' ? 'interrupted' : 'idle';
  return { state, text: `no process is driving it; ${coming}` };
}

export function usageOf({ used, settings: { limits } }: Standing): string {
  const against = (label: string, name: keyof Limits): string[] => {
    const limit = limits[name];
    if (limit !== undefined) return [`${label}: ${amount(used[name], limit)} of ${amount(limit)}.`];
    return name === 'tokens' ? [`${label}: ${amount(used[name])}.`] : [];
  };
  return [
    ...against('Rounds', 'rounds'),
    ...against('Hours', 'hours'),
    ...against('Reviews with no progress', 'stalls'),
    ...against('Tokens', 'tokens'),
  ].join(' ');
}

export function titleOf({ number: round }: RunRound): string {
  return round === 0 ? 'Before the first prompt' : `Round ${round}`;
}

export function costOf({ startedAt, endedAt, tokens }: RunRound): string {
  const seconds = Math.round((endedAt - startedAt) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const time = hours ? `${hours}h ${minutes}m` : minutes ? `${minutes}m` : `${seconds}s`;
  return tokens > 0 ? `${time}, ${count(tokens, 'token')}` : time;
}

export function cutOffOf(cause: string): string {
  return cause === 'undelivered'
    ? 'The prompt did not reach the worker, and costs no round.'
    : `The worker's turn was cut off (${cause}).`;
}

export function calculationOf(id: string, result: { exitCode?: number } | undefined): string {
  if (!result) return `Calculation ${id} started.`;
  return `Calculation ${id} ${result.exitCode === undefined ? 'was killed' : `exited with ${result.exitCode}`}.`;
}

export function reviewOf({ name, approved }: { name: string; approved: boolean }): string {
  return `Review ${name}: ${approved ? 'approved' : 'changes needed'}.`;
}

export function milestoneOf(
  milestone:
    | { type: 'end'; outcome: string; code: string }
    | { type: 'extension'; limits: NewLimits; by: string },
): string {
  if (milestone.type === 'end') {
    const { outcome, code } = milestone;
    return `The run ended: ${outcome}${code === outcome ? '' : ` (${code})`}.`;
  }
  const limits = Object.entries(milestone.limits).map(([name, to]) => count(to, name.slice(0, -1)));
  return `${milestone.by} extended the run to ${limits.join(' and ')}.`;
}

/** A limit, or what was used of one. It has two decimals, or more where the limit is that small. */
function amount(value: number, limit = value): string {
  const decimals = limit > 0 && limit < 1 ? 1 + Math.ceil(-Math.log10(limit)) : 2;
  return value.toLocaleString('en', { maximumFractionDigits: Math.min(decimals, 20) });
}

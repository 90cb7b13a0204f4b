import { checkGate } from '@ship-gate/gate';
import { blocked, byHandFix, resumeFix } from '../ends.ts';
import type { End } from '../ledger/entry.ts';
import type { EndStep } from '../next-step.ts';
import { type RunSession, shell, type Workplace } from '../session.ts';

const NOTIFY_TIMEOUT_MS = 60_000;

export async function end(
  { repository, run }: Workplace,
  { outcome, code, message }: EndStep,
): Promise<End> {
  if (code === 'needs-person')
    return blocked(run, code, message, [resumeFix(run, '--note', 'Your answer')]);
  if (outcome === 'blocked') return blocked(run, code, message);
  const gate = await checkGate({ cwd: repository.root, signal: repository.signal });
  const [reason] = gate.reasons;
  if (outcome === 'passed' && (reason || gate.fingerprint !== run.proof?.content.fingerprint)) {
    const why = `The work was approved, but the ship gate is not open for it: ${reason?.message ?? 'files changed'}.`;
    return blocked(run, 'gate-shut', why);
  }
  const isCapped = gate.reasons.some(({ fix }) => fix.needsPerson);
  const fixes = reason ? [byHandFix(isCapped)] : [];
  return { type: 'end', outcome, code, message, fixes };
}

/** Runs `notify` for the run's end. Only a crash in the middle can make it run twice. */
export async function notify(session: RunSession): Promise<void> {
  const { end, settings } = session.run;
  if (!end || end.notice || !settings.notify) return;
  const env = {
    SHIP_GATE_OUTCOME: end.outcome,
    SHIP_GATE_MESSAGE: end.message.replaceAll('\0', ''),
  };
  const { exitCode } = await shell(session, settings.notify, { timeoutMs: NOTIFY_TIMEOUT_MS, env });
  session.record({ type: 'notice', exitCode });
}

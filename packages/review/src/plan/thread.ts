import { asFlags, type Fix, hasCode, ShipGateError, shipGateFix } from '@ship-gate/core';
import { keepsThreads } from '../agents/adapters.ts';
import type { AgentSpec } from '../agents/agent.ts';
import type { Round } from '../history/rounds.ts';
import {
  type Call,
  type CallSetting,
  type Credit,
  callReviewer,
  type Question,
} from '../round/call.ts';
import type { ReviewerChoice, Roles } from '../round/reviewer.ts';

/** Asks in the thread of the `previous` round. `fix` is the way on where that cannot be resumed. */
export async function askInThread(
  setting: CallSetting,
  question: Question,
  previous: Round | undefined,
  fix: Fix,
): Promise<Call & Credit> {
  try {
    const [first, ...rest] = setting.roles.candidates;
    const { spec, thread } = resume(first, previous);
    const roles: Roles = { ...setting.roles, candidates: [spec, ...rest] };
    return await callReviewer({ ...setting, roles, thread }, [question]);
  } catch (cause) {
    if (!hasCode(cause, 'agent-thread')) throw cause;
    throw new ShipGateError(cause.code, cause.message, { cause, fix });
  }
}

export function newThreadFix(
  file: string,
  { reviewer, author, model, effort }: ReviewerChoice,
): Fix {
  return shipGateFix('plan', file, ...asFlags({ reviewer, author, model, effort }), '--new-thread');
}

/** The reviewer's thread, with the model and effort that it began with: a resumed CLI forgets them. */
function resume(
  spec: AgentSpec,
  previous: Round | undefined,
): { spec: AgentSpec; thread?: string } {
  const receipt = previous?.receipt.open();
  if (!receipt || receipt.reviewer?.name !== spec.name || !keepsThreads(spec)) return { spec };
  if (spec.kind === 'command') return { spec, thread: receipt.job };
  if (
    spec.model &&
    ![receipt.reviewer.model, receipt.reviewer.alias, receipt.model].includes(spec.model)
  ) {
    throw new ShipGateError(
      'agent-thread',
      `This plan's thread is with ${receipt.model}, and not with ${spec.model}.`,
    );
  }
  const model = receipt.model ?? spec.model;
  return {
    spec: { ...spec, model, effort: spec.effort ?? receipt.reviewer.effort },
    thread: receipt.job,
  };
}

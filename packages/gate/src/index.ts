export { type CheckOptions, checkGate } from './check-gate.ts';
export { checkPush, type PushDecision, type PushOptions } from './check-push.ts';
export type { GateChange } from './decision/changes.ts';
export type { Approval, Decision } from './decision/gate-decision.ts';
export { REASON_CODES, type Reason, type ReasonCode } from './decision/reason.ts';
export type { Exemption } from './push/exemptions.ts';
export type { RefDecision } from './push/judge-refs.ts';

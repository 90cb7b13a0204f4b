export {
  type Approval,
  type Audit,
  type AuditOptions,
  type AuditOverride,
  type AuditStep,
  audit,
  type CheckOptions,
  type Cover,
  checkGate,
  checkPush,
  type Decision,
  type Exemption,
  type GateChange,
  type HistoryStep,
  type PushDecision,
  type PushOptions,
  type Reason,
  type ReasonCode,
  type RefDecision,
  type UnderWay,
} from '@ship-gate/gate';
export { type Config, ConfigSchema } from '@ship-gate/gate/config';
export type { Base, Finding, Receipt } from '@ship-gate/gate/records';

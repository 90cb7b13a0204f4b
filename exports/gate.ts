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
  type PushDecision,
  type PushOptions,
  type Reason,
  type ReasonCode,
  type RefDecision,
  type Step,
  type UnderWay,
} from '@ship-gate/gate';
export { type Config, ConfigSchema } from '@ship-gate/gate/config';
export type { Base, Finding, Receipt } from '@ship-gate/gate/records';

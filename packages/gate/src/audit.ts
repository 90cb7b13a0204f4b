import type { Audit, AuditOptions } from './steps/audit.ts';

/**
 * Says of each step of a branch how it was reviewed. It calls no reviewer and uses no network.
 *
 * @throws {ShipGateError} where it cannot tell, as in a shallow clone.
 */
export async function audit(options: AuditOptions = {}): Promise<Audit> {
  return (await import('./steps/audit.ts')).auditSteps(options);
}

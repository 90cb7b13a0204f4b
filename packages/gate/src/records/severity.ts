import { SEVERITIES, type Severity } from '../config/config.ts';

interface Rated {
  severity: Severity;
}

export function worstFirst(a: Rated, b: Rated): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** Whether an open finding prevents approval. */
export function isBlocking(finding: Rated, blockOn: Severity): boolean {
  return worstFirst(finding, { severity: blockOn }) <= 0;
}

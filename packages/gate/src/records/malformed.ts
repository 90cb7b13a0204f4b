import { ShipGateError, setAsideFix } from '@ship-gate/core';

/** A record that cannot be read may be a refusal or an open request, so it is an error. */
export function malformedRecord(file: string, what: string, cause?: unknown): ShipGateError {
  return new ShipGateError('malformed-record', `${file} ${what}. Restore it, or set it aside.`, {
    cause,
    fix: setAsideFix(file),
  });
}

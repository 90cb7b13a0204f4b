import { type Fix, ShipGateError } from '@ship-gate/core';
import { quote as shellWord } from 'shlex';

/** A record that cannot be read may be a refusal or an open request, so it is an error. */
export function malformedRecord(file: string, what: string, cause?: unknown): ShipGateError {
  return new ShipGateError('malformed-record', `${file} ${what}. Restore it, or set it aside.`, {
    cause,
    fix: setAside(file),
  });
}

export function setAside(file: string): Fix {
  return { command: `mv ${shellWord(file)} ${shellWord(`${file}.broken`)}`, needsPerson: true };
}

import type { Fix } from './fix.ts';

/** Why a call could not tell. The docs say what each one means. */
export type ErrorCode =
  // Any call
  | 'aborted'
  | 'bad-usage'
  | 'too-large'
  | 'unreadable'
  | 'unwritable'
  // Git and the working tree
  | 'broken-submodule'
  | 'dirty-submodule'
  | 'file-changed'
  | 'git-failed'
  | 'git-missing'
  | 'git-too-old'
  | 'missing-object'
  | 'no-scratch-folder'
  | 'no-target'
  | 'no-working-tree'
  | 'not-a-repository'
  | 'shallow-clone'
  | 'special-file'
  | 'unknown-commit'
  | 'unreadable-path'
  // The config and the records
  | 'bad-config'
  | 'bad-key'
  | 'job-unproven'
  | 'malformed-record'
  | 'signer-untrusted'
  | 'sync-failed'
  | 'unknown-format'
  // Rounds
  | 'bad-name'
  | 'bad-plan'
  | 'approval-spent'
  | 'bad-request'
  | 'busy'
  | 'content-moved'
  | 'could-not-review'
  | 'malformed-answer'
  | 'no-verdict'
  | 'nothing-to-review'
  | 'plan-not-approved'
  | 'reviewer-edited'
  | 'same-vendor'
  | 'unknown-agent'
  | 'unknown-finding'
  | 'unknown-request'
  // Deploys
  | 'exec-failed'
  // Agents
  | 'agent-empty'
  | 'agent-failed'
  | 'agent-login'
  | 'agent-missing'
  | 'agent-overloaded'
  | 'agent-quota'
  | 'agent-sandbox'
  | 'agent-thread'
  | 'agent-timeout'
  // Runs
  | 'bad-run-file'
  | 'dirty-checkout'
  | 'ledger-damaged'
  | 'ledger-version'
  | 'no-build'
  | 'no-run'
  | 'run-under-way'
  // Hooks and their set-up
  | 'bad-event'
  | 'bad-ref-line'
  | 'cannot-edit'
  | 'husky-failed';

/** The one error type that ship-gate throws. Branch on `code`; `message` is for people. */
export class ShipGateError extends Error {
  override readonly name = 'ShipGateError';
  readonly code: ErrorCode;
  readonly fix: Fix | undefined;

  constructor(code: ErrorCode, message: string, options: { fix?: Fix; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.fix = options.fix;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is ShipGateError {
  return error instanceof ShipGateError && codes.includes(error.code);
}

/** The way out of a refusal. */
export interface Fix {
  /** A command line for the user's shell. */
  command: string;
  /** True where an agent must hand the command to a person. */
  needsPerson: boolean;
}

/** The one error type that ship-gate throws. Branch on `code`; `message` is for people. */
export class ShipGateError extends Error {
  override readonly name = 'ShipGateError';
  /** Stable and kebab-case, such as `not-a-repository`. */
  readonly code: string;
  readonly fix: Fix | undefined;

  constructor(code: string, message: string, options: { fix?: Fix; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.fix = options.fix;
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ShipGateError {
  return error instanceof ShipGateError && codes.includes(error.code);
}

/** The words of a command line for each flag that has a value. */
export function asFlags(flags: Record<string, string | undefined>): string[] {
  return Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, value],
  );
}

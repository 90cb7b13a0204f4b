import { printable } from '@ship-gate/core';
import { Chalk, supportsColor } from 'chalk';

/** Colour only on a terminal, and never with NO_COLOR. */
export const colour = new Chalk({ level: supportsColor && !process.env.NO_COLOR ? 1 : 0 });

/** Outside text that keeps its line breaks. */
export function printableLines(text: string): string[] {
  return text.trimEnd().split(/\r?\n/).map(printable);
}

export { printable };

import { type Fix, makeFix } from '@ship-gate/core';
import { indent } from './findings.ts';
import { NO } from './marks.ts';

/** A question that no person said yes to. The fix is this same command, for a person to run. */
export function renderUnconfirmed(question: string): { text: string[]; fix: Fix } {
  return {
    text: [
      `${NO} Nothing was done. A person has to type yes to this at a terminal:`,
      ...indent(question, 4),
    ],
    fix: makeFix([['ship-gate', ...process.argv.slice(2)]], { needsPerson: true }),
  };
}

import { appendFileSync } from 'node:fs';
import { displayPath } from '@ship-gate/core';
import type { GateChange, Reason } from '@ship-gate/gate';
import type { Output } from '../context.ts';
import { inertInside } from '../terminal/inert.ts';
import { printable } from '../terminal/text.ts';

interface Refusal {
  reasons: (Omit<Reason, 'code' | 'fix'> & { code: string; fix?: Reason['fix'] })[];
  changes: GateChange[];
}

/** Under GitHub Actions: adds annotations to the output, and writes the step summary. */
export function reportToActions(output: Output, { reasons, changes }: Refusal): Output {
  if (process.env.GITHUB_ACTIONS !== 'true') return output;
  const summary = process.env.GITHUB_STEP_SUMMARY;
  if (summary) {
    // An indented block: nothing in it is Markdown, and no text can close it.
    const lines = output.text.map((line) => `    ${line}`);
    appendFileSync(summary, `### Ship gate\n\n${lines.join('\n')}\n\n`);
  }
  const annotations = [
    ...reasons.map(({ code, message, fix }) => {
      const text = fix ? `${message}. Run: ${fix.command}` : message;
      return `::error title=Ship gate (${code})::${data(text)}`;
    }),
    ...changes.slice(0, 10).map(({ path, kind, note }) => {
      const file = data(displayPath(path)).replaceAll(':', '%3A').replaceAll(',', '%2C');
      return `::error file=${file},title=Ship gate::${kind}, ${note ?? 'not reviewed'}`;
    }),
  ];
  return { ...output, annotations: annotations.map(inertInside) };
}

function data(text: string): string {
  return printable(text).replaceAll('%', '%25');
}

import type { Dispute } from '../history/lineage.ts';
import {
  answerSection,
  EVIDENCE_RULE,
  earlierSection,
  evidence,
  focusSection,
} from '../round/prompt.ts';
import type { Session } from '../round/session.ts';
import type { Plan } from './plan-file.ts';

const TASK = `You are the independent reviewer of a plan. Someone else wrote it, and no code has been written for it yet. If you approve, it is built as it stands.

Find where it would fail, with the repository as your evidence. Change nothing. Ask:
- Is what it says about the existing code, data and interfaces true? Check.
- Can it be built as written, or does a step need something that no step provides?
- For each behaviour that it states: if that behaviour were missing or wrong, would an acceptance check fail? Name each behaviour for which none would.
- What does it leave to chance: bad input, failure halfway, concurrency, migration, security?

Challenge how it would break, and not what the author chose to build. A finding needs evidence: the line of the plan, and the case or the code that defeats it. A sound plan has no findings, and saying so is a good review. Never invent one.`;

export function planPrompt(
  { rules }: Session,
  plan: Plan,
  earlier: readonly Dispute[],
  focus: string | undefined,
): string {
  const numbered = plan.text
    .trimEnd()
    .split(/\r\n|\r|\n/)
    .map((line, index) => `${index + 1}\t${line}`);
  const sections = [
    TASK,
    EVIDENCE_RULE,
    `Plan: ${JSON.stringify(plan.path)}\nSHA-256: ${plan.sha256}`,
    ...focusSection(focus),
    ...earlierSection(earlier),
    `This is the whole plan as it is now, with line numbers. It replaces any version that you saw before.\n${evidence('plan', numbered.join('\n'))}`,
    answerSection(rules.config.review.blockOn),
  ];
  return `${sections.join('\n\n')}\n`;
}

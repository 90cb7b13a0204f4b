import type { Answer, Finding } from '@ship-gate/gate/records';
import type { Round } from '../history/rounds.ts';

/** What one side said about a finding, in the round that is named. */
export type Remark = { round: string; text: string } & (
  | { by: 'author'; stance: Answer['stance'] }
  | { by: 'reviewer'; status: 'open' | 'closed' }
);

/** A finding, from the round that raised it to the last word on it. */
export interface Thread extends Finding {
  status: 'open' | 'closed';
  /** Its `line` is one of this round's content. */
  raisedIn: string;
  lastIn: string;
  remarks: Remark[];
}

/** The threads of `rounds`, which are oldest first. A round that nobody trusts has no say. */
export function threadsOf(rounds: readonly Round[]): Thread[] {
  const threads: Thread[] = [];
  // Two clones can give out the same number.
  const byKey = new Map<string, Thread>();
  const keyOf = ({ id, path, line }: Finding): string => JSON.stringify([id, path, line]);

  for (const { name: round, whole, answers, isTrusted } of rounds) {
    if (!isTrusted() || whole().kind === 'reuse') continue;
    const { kind, findings, earlier } = whole();
    const start = (finding: Finding): Thread => {
      const thread: Thread = {
        ...finding,
        // Reviewers also write `./src/a.js`.
        path: finding.path.replace(/^(\.\/)+/, ''),
        status: 'open',
        raisedIn: round,
        lastIn: round,
        remarks: [],
      };
      threads.push(thread);
      byKey.set(keyOf(finding), thread);
      return thread;
    };
    const ruled = earlier.map(({ status, reason: text, ...finding }) => {
      const thread = byKey.get(keyOf(finding)) ?? start(finding);
      // An override only hands on what the last reviewer said.
      if (kind === 'review') thread.remarks.push({ by: 'reviewer', round, status, text });
      return Object.assign(thread, { status, lastIn: round });
    });
    const here = [...ruled, ...findings.map(start)];
    for (const { finding, stance, text } of answers())
      here.find(({ id }) => id === finding)?.remarks.push({ by: 'author', round, stance, text });
  }
  return threads;
}

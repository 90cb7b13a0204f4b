import { displayPath } from '@ship-gate/core';
import type { Leaking } from '@ship-gate/review';
import { atMost } from './decision.ts';

/** Where each secret is, and the way out. No value is printed. */
export function renderLeaks({ leaks, fold }: Leaking): string[] {
  const places = atMost(10, leaks, ({ path, line, kind, commit }) => {
    const place = path === undefined ? 'the message' : `${displayPath(path)}:${line}`;
    return `  ${place}${commit ? ` in commit ${commit.slice(0, 12)}` : ''}: ${kind}`;
  });
  const allow =
    '  If it is no secret, list its path under secrets.allow in .ship-gate.yaml, and land that edit first.';
  return [...places, ...wayOut({ leaks, fold }), allow];
}

function wayOut({ leaks, fold }: Pick<Leaking, 'leaks' | 'fold'>): string[] {
  if (fold) {
    return [
      '  The files no longer hold it, but a push sends every commit.',
      `  The fix puts one commit with the same files in place of ${fold.commits === 1 ? 'that one' : `the last ${fold.commits}`}. Your working tree stays as it is.`,
    ];
  }
  return leaks.some(({ commit }) => commit)
    ? [
        '  Commit its removal. The next review then prints the command that takes it out of the history.',
      ]
    : [
        '  Take the value out, and read it from the environment. Or put the file in .gitignore and, if git tracks it, `git rm --cached` it.',
        '  If it is already committed, commit its removal too. The next review then prints the command that takes it out of the history.',
      ];
}

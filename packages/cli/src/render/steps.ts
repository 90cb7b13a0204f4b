import type { Cover, HistoryStep } from '@ship-gate/gate';

export const COVERS: Record<Cover, string> = {
  reviewed: 'reviewed',
  rebased: 'rebased',
  overridden: 'overridden',
  unchanged: 'no change',
  skipped: 'only skipPaths',
  'version-bump': 'version bump',
  debt: 'NOT reviewed',
};

/** What a chain rests on beside an approval of exactly this content. Empty where that is all. */
export function describeSteps(steps: readonly HistoryStep[]): string {
  if (steps.length === 0) return 'the audit starts at this commit';
  const others = steps.filter(({ cover }) => cover !== 'reviewed' && cover !== 'overridden');
  return [...new Set(others.map(({ cover }) => COVERS[cover]))].join(', ');
}

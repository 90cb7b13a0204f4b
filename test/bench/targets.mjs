import { git } from './harness.mjs';

/** How many times faster than the baseline, by the number of files. */
const TARGETS = [
  { files: 2800, fingerprint: 1.8, push: 2, submodules: 1.3 },
  { files: 20_000, fingerprint: 3.6, push: 10 },
  { files: 78_000, fingerprint: 5, push: 30 },
];

/** Holds a contender against its target, where the tree is within a tenth of a size that has one. */
export function printTarget(kind, cwd, baseline, { ms }) {
  const count = git(cwd, 'ls-files').split('\n').length;
  const target = TARGETS.find(({ files }) => Math.abs(count / files - 1) < 0.1)?.[kind];
  if (!target || !baseline) return;
  console.log(`  Target: ${target}x, ${baseline.ms / ms >= target ? 'met' : 'MISSED'}.`);
}

import { approve } from '../helpers/reviews.ts';

/** Runs a round, and gives what the reviewer was shown and what was only named. */
export function review(project, ...flags) {
  const { receipt } = approve(project, ...flags);
  return { named: receipt.named, prompt: project.reviewer.calls.at(-1).prompt };
}

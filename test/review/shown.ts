import { approve } from '../helpers/reviews.ts';

/** Runs a round, and gives what the reviewer was shown and what was only named. */
export function review(project) {
  const { receipt } = approve(project);
  return { named: receipt.named, prompt: project.reviewer.calls.at(-1).prompt };
}

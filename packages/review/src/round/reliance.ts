import type { Named, Reliance, Reviewer } from '@ship-gate/gate/records';

export const NO_RELIANCE: Reliance = {
  reviewers: [],
  summarized: [],
  skipped: [],
  carriedOver: false,
};

/** What a review rests on: its base, its reviewer, and the files that the config kept from it. */
export function relianceOf(
  ofBase: Reliance,
  reviewers: Reviewer[],
  named: readonly Named[],
): Reliance {
  const summarized = named.filter(({ why }) => why === 'summarized').map(({ path }) => path);
  return relyOn(ofBase, { reviewers, summarized });
}

/** Both reliances, with nothing listed twice. */
export function relyOn(ofBase: Reliance, more: Partial<Reliance>): Reliance {
  const reviewers = [...ofBase.reviewers, ...(more.reviewers ?? [])];
  const key = ({ name, command, model, alias, effort, profile, sameVendor }: Reviewer): string =>
    JSON.stringify([name, command, model, alias, effort, profile, sameVendor]);
  return {
    reviewers: [...new Map(reviewers.map((reviewer) => [key(reviewer), reviewer])).values()],
    summarized: [...new Set([...ofBase.summarized, ...(more.summarized ?? [])])],
    skipped: [...new Set([...ofBase.skipped, ...(more.skipped ?? [])])],
    carriedOver: ofBase.carriedOver || more.carriedOver === true,
  };
}

export function restsOn({ reviewers }: Reliance, agent: string | undefined): boolean {
  return reviewers.some(({ name }) => name === agent);
}

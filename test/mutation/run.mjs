// Runs Stryker on the groups that are named, or on all. A later run retries only what changed.
import { Stryker } from '@stryker-mutator/core';
import { GROUPS, strykerOptions } from './groups.mjs';

const named = process.argv.slice(2);
const unknown = named.find((group) => !Object.hasOwn(GROUPS, group));
if (unknown) {
  console.error(`There is no group "${unknown}". The groups: ${Object.keys(GROUPS).join(', ')}.`);
  process.exit(2);
}
for (const group of named.length > 0 ? named : Object.keys(GROUPS)) {
  await new Stryker(strykerOptions(group)).runMutationTest();
}

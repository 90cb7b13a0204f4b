// Runs Stryker on the groups that are named, or on all.
import { Stryker } from '@stryker-mutator/core';
import { GROUPS, inGate } from './groups.mjs';

const IN_VITEST = {
  testRunner: 'vitest',
  plugins: [import.meta.resolve('@stryker-mutator/vitest-runner')],
  vitest: { configFile: 'test/mutation/vitest.config.mjs', related: false },
};
// Vitest loads every module anew for each mutant, which takes a second. Mocha keeps them.
const IN_A_BUNDLE = {
  testRunner: 'mocha',
  plugins: [import.meta.resolve('@stryker-mutator/mocha-runner')],
  // It runs in the sandbox, before that has its links to node_modules.
  buildCommand: 'node ../../../../test/mutation/bundle.mjs',
  mochaOptions: { spec: ['test/mutation/bundled/tests.mjs'], 'no-config': true },
};

const named = process.argv.slice(2);
const unknown = named.find((group) => !Object.hasOwn(GROUPS, group));
if (unknown) {
  console.error(`There is no group "${unknown}". The groups: ${Object.keys(GROUPS).join(', ')}.`);
  process.exit(2);
}

for (const group of named.length > 0 ? named : Object.keys(GROUPS)) {
  // Vitest's config picks the tests. With Stryker's own `testFiles`, no constant is ever mutated.
  process.env.MUTATION_GROUP = group;
  await new Stryker({
    mutate: inGate(GROUPS[group].mutate),
    ...(GROUPS[group].isBundled ? IN_A_BUNDLE : IN_VITEST),
    ignorePatterns: ['dist', 'docs', 'reports'],
    disableTypeChecks: false,
    tempDirName: `reports/mutation/sandbox-${group}`,
    concurrency: 1,
    timeoutMS: 60_000,
    // Not `incremental`: it would go on listing a mutated constant that a new test kills.
    reporters: ['clear-text', 'progress-append-only', 'json'],
    jsonReporter: { fileName: `reports/mutation/${group}.json` },
    clearTextReporter: { logTests: false, reportTests: false },
  }).runMutationTest();
}

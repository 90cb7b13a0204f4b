import { GROUPS, inGate } from './groups.mjs';

export default {
  root: process.cwd(),
  resolve: { tsconfigPaths: true },
  test: {
    include: inGate(GROUPS[process.env.MUTATION_GROUP].tests),
    setupFiles: ['test/helpers/isolate.ts', 'test/mutation/home.mjs'],
    testTimeout: 120_000,
  },
};

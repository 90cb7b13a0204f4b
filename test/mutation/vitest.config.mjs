export default {
  root: process.cwd(),
  resolve: { tsconfigPaths: true },
  test: {
    include: ['packages/gate/src/**/*.test.ts'],
    setupFiles: ['test/helpers/isolate.ts', 'test/mutation/home.mjs'],
    testTimeout: 120_000,
  },
};

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/windows/*.case.ts'],
    fileParallelism: false,
    testTimeout: 300_000,
    setupFiles: ['test/helpers/isolate.ts'],
  },
});

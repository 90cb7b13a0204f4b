import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { hasOnlyLoopback } from './test/agents/network.mjs';

const project = (name, files) => ({ extends: true, test: { name, ...files } });

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    // These tests mostly wait for their children, and with fewer workers a core would stand idle.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    setupFiles: ['test/helpers/isolate.ts'],
    projects: [
      project('ordinary', {
        include: ['packages/*/src/**/*.test.ts', 'test/**/*.test.ts'],
        exclude: ['test/agents/**', '**/node_modules/**'],
      }),
      // test/run.mjs makes the network that these need.
      ...(hasOnlyLoopback() ? [project('agents', { include: ['test/agents/*.test.ts'] })] : []),
    ],
  },
});

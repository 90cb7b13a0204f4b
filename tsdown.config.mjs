import { defineConfig } from 'tsdown';
import { licenceNotices } from './scripts/licence-notices.mjs';

const shared = { platform: 'node', target: 'node20', logLevel: 'warn' };

export default defineConfig([
  {
    ...shared,
    entry: {
      index: 'index.ts',
      core: 'packages/core/src/index.ts',
      gate: 'packages/gate/src/index.ts',
      review: 'packages/review/src/index.ts',
      loop: 'packages/loop/src/index.ts',
    },
    format: 'esm',
    fixedExtension: false,
    dts: true,
    define: { HASH_WORKER: '"./hash-worker.cjs"' },
  },
  {
    // One small file, so that a thread starts quickly. The library and the command share it.
    ...shared,
    entry: { 'hash-worker': 'packages/core/src/hasher/worker.ts' },
    format: 'cjs',
    dts: false,
  },
  {
    // A hook starts the command on every push. CommonJS chunks with the libraries
    // inlined start much sooner than ES modules that are resolved one by one.
    ...shared,
    entry: { 'ship-gate': 'packages/cli/src/bin.ts' },
    outDir: 'dist/cli',
    format: 'cjs',
    dts: false,
    define: { HASH_WORKER: '"../hash-worker.cjs"' },
    plugins: [licenceNotices()],
    deps: {
      alwaysBundle: (name) => !/^(husky|isomorphic-git)($|\/)/.test(name),
      onlyBundle: false,
    },
  },
]);

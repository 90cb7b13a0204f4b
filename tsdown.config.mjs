import { fileURLToPath } from 'node:url';
import { defineConfig } from 'tsdown';
import { licenceNotices } from './scripts/licence-notices.mjs';

const shared = {
  platform: 'node',
  target: 'node20',
  logLevel: 'warn',
  // All but the package's `dependencies` is inlined, so users install nothing twice.
  deps: { onlyBundle: false },
  // The same code as ES modules, which bundle into something that loads in half the time.
  alias: { yaml: fileURLToPath(new URL('node_modules/yaml/browser/index.js', import.meta.url)) },
};

export default defineConfig([
  {
    ...shared,
    entry: {
      index: 'exports/index.ts',
      core: 'exports/core.ts',
      gate: 'exports/gate.ts',
      review: 'exports/review.ts',
      loop: 'exports/loop.ts',
    },
    format: 'esm',
    fixedExtension: false,
    dts: true,
    define: { HASH_WORKER: '"./hash-worker.cjs"' },
    plugins: [licenceNotices()],
    // write-file-atomic reads `__filename`, which an ES module lacks.
    shims: true,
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
    entry: { 'ship-gate': 'packages/cli/src/bin.ts', main: 'packages/cli/src/main.ts' },
    outDir: 'dist/cli',
    // Node parses all of a chunk, so its size is time.
    minify: true,
    sourcemap: 'hidden',
    format: 'cjs',
    dts: false,
    // Code that runs from V8's cache cannot call `import()`.
    outputOptions: { dynamicImportInCjs: false },
    define: { HASH_WORKER: '"../hash-worker.cjs"' },
    plugins: [licenceNotices()],
  },
]);

// Bundles a group's tests with the mutated code, for Mocha. Stryker runs this in its sandbox.
import { resolve } from 'node:path';
import { build } from 'rolldown';
import { globSync } from 'tinyglobby';
import { GROUPS, inGate } from './groups.mjs';

const { mutate, tests } = GROUPS[process.env.MUTATION_GROUP];
// The mutated files load at once, so that Stryker sees which of their code runs only on loading.
const files = ['test/helpers/isolate.ts', ...globSync(inGate(mutate)), ...inGate(tests)];
const REAL_GIT = ['run', 'objects'].map((name) => resolve(`packages/core/src/git/${name}.ts`));
const REMEMBERED_GIT = resolve('test/mutation/remembered-git.mjs');

await build({
  input: 'tests',
  platform: 'node',
  tsconfig: 'tsconfig.base.json',
  resolve: { alias: { vitest: resolve('test/mutation/vitest-on-mocha.mjs') } },
  external: ['expect', 'isomorphic-git'],
  treeshake: false,
  logLevel: 'silent',
  plugins: [
    {
      name: 'tests',
      resolveId(source, importer = '') {
        if (source === 'tests') return source;
        const isGit = REAL_GIT.includes(resolve(importer, '..', source));
        return isGit && ![REMEMBERED_GIT, ...REAL_GIT].includes(importer) ? REMEMBERED_GIT : null;
      },
      load: (id) =>
        id === 'tests'
          ? files.map((file) => `import ${JSON.stringify(resolve(file))};`).join('\n')
          : null,
    },
  ],
  output: { file: 'test/mutation/bundled/tests.mjs', codeSplitting: false },
});

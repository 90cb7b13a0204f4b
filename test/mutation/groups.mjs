// Mutation testing of the code that opens the gate. `npm run test:mutation` runs each group.
const GATE = 'packages/gate/src';

// Each group meets only its own tests, so a survivor in pure code never waits for git.
export const GROUPS = {
  decision: {
    mutate: ['decision/{decision,conditions,review,policy,gate-decision}.ts'],
    tests: ['decision/decision.test.ts'],
  },
  outcome: {
    mutate: ['records/{outcome,verdict,prose}.ts'],
    tests: ['records/outcome.test.ts'],
  },
  receipts: {
    mutate: ['records/{envelope,key,result}.ts'],
    tests: ['records/envelope.test.ts', 'records/key.test.ts'],
  },
  jobs: {
    mutate: ['jobs/{job,plugin-job,rollout,turns}.ts'],
    tests: ['jobs/job.test.ts'],
  },
  pushes: {
    mutate: ['check-push.ts', 'push/{judge-refs,ref-lines,remote}.ts'],
    tests: ['check-push.test.ts', 'push/ref-lines.test.ts', 'push/remote.test.ts'],
  },
  evidence: {
    mutate: ['check-gate.ts', 'decision/{judge-commit,evidence,edited-agents,rules}.ts'],
    tests: ['check-gate.test.ts'],
  },
};

export function strykerOptions(group) {
  const inGate = (paths) => paths.map((path) => `${GATE}/${path}`);
  return {
    testRunner: 'vitest',
    plugins: [import.meta.resolve('@stryker-mutator/vitest-runner')],
    vitest: { configFile: 'test/mutation/vitest.config.mjs', related: false },
    mutate: inGate(GROUPS[group].mutate),
    testFiles: inGate(GROUPS[group].tests),
    ignorePatterns: ['dist', 'docs', 'reports'],
    disableTypeChecks: false,
    tempDirName: `reports/mutation/sandbox-${group}`,
    concurrency: 1,
    timeoutMS: 60_000,
    incremental: true,
    incrementalFile: `reports/mutation/${group}.json`,
    reporters: ['clear-text', 'progress-append-only'],
    clearTextReporter: { logTests: false, reportTests: false },
  };
}

// Mutation testing of the code that opens the gate. `npm run test:mutation` runs each group.
// Each group meets only its own tests, so a survivor in pure code never waits for git.
import { posix } from 'node:path';

export const GROUPS = {
  decision: {
    mutate: ['decision/{decision,conditions,case,policy,gate-decision}.ts'],
    tests: ['decision/decision.test.ts'],
  },
  steps: {
    // audit.ts only reports, and landed.ts only picks where a round starts.
    mutate: ['steps/*.ts', '!steps/{*.test,audit,landed,index,version-bump}.ts'],
    tests: ['steps', 'questions'].map((name) => `../../../test/steps/${name}.test.ts`),
    isBundled: true,
  },
  versions: {
    mutate: ['steps/version-bump.ts'],
    tests: ['steps/version-bump.test.ts'],
  },
  outcome: {
    mutate: ['records/{outcome,verdict,prose,severity}.ts'],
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
    mutate: ['check-push.ts', 'push/{judge-refs,ref-lines,exemptions}.ts', 'config/target.ts'],
    tests: ['check-push.test.ts', 'push/ref-lines.test.ts', 'config/target.test.ts'],
  },
  evidence: {
    mutate: [
      'check-gate.ts',
      'decision/{judge-commit,judge-working-tree,evidence,edited-agents,rules,policy-history}.ts',
    ],
    tests: ['check-gate.test.ts'],
  },
};

export const inGate = (paths) =>
  paths.map((path) => path.replace(/[^!].*/, (rest) => posix.join('packages/gate/src', rest)));

// Runs every ship-gate command line that the README and the pages mention, as it is written there,
// with the real CLIs. Each starts from the same project, in the middle of a change.
import { expect, test } from 'vitest';
import { mentionedCommands, PAGES } from '../docs/pages.ts';
import { configure } from '../helpers/reviews.ts';
import { addSigner } from '../helpers/team.ts';
import { answer, createAgentRepository, writeFile } from './agent-repository.ts';

const FILES = {
  '.ship-gate.yaml': 'review:\n  blockOn: medium\n',
  'package.json': '{ "scripts": { "test": "node -e 0", "deploy": "node -e 0" } }\n',
  'app.js': 'one\n',
  'PLAN.md': 'Say two.\n',
  'RUN.yaml':
    'goal: Two.\nsuccess_criteria: [{ id: two, description: Two. }]\nworker: claude\nsupervisor: codex\n',
};
const FINDING = {
  severity: 'high',
  title: 'It is wrong',
  path: 'app.js',
  line: 1,
  evidence: 'Wrong.',
  fix: 'Mend it.',
};

function approving({ prompt, schema }) {
  if (!schema) return answer('VERDICT: APPROVED');
  const earlier = [...prompt.matchAll(/"id":"(F\d+)"/g)].map(([, id]) => ({
    id,
    status: 'closed',
    reason: 'Fine.',
  }));
  const all = {
    verdict: 'APPROVED',
    summary: 'Fine.',
    coverage: ['the diff'],
    report: 'Done.',
    earlier,
    criteria: [{ id: 'two', status: 'met', evidence: 'It is.' }],
    next: '',
    needsPerson: null,
  };
  return answer(
    Object.fromEntries(
      Object.keys(schema.properties).map((key) => [key, key in all ? all[key] : []]),
    ),
  );
}

/** Puts these settings on the default branch. */
function land(repo, settings) {
  configure(repo, settings);
  repo.commit();
  repo.git('push', '--quiet');
}

/** What a command needs to have gone before. */
const BEFORE = [
  [/ sync/, (repo) => land(repo, { records: 'shared' })],
  [/ attach/, (repo) => land(repo, { records: 'committed' })],
  [/ audit/, (repo) => land(repo, { audit: true })],
  [
    / upstream/,
    (repo) => repo.git('remote', 'add', 'upstream', repo.git('remote', 'get-url', 'origin')),
  ],
  [/FETCH_HEAD/, (repo) => repo.git('fetch', '--quiet', '.', 'HEAD')],
  [/ exec --commit| attach/, (repo) => repo.shipGate('review', '--commit', 'HEAD')],
  [/ exec -- /, (repo) => repo.shipGate('review')],
  [
    / answer /,
    async (repo) => {
      repo.codex.script(answer({ verdict: 'REVISE', summary: '', findings: [FINDING, FINDING] }));
      await repo.shipGate('review');
    },
  ],
  [
    / consume /,
    async (repo) => {
      const { promptFile } = (await repo.shipGate('request', 'login', '--json')).json;
      const { stdout } = await repo.shell(
        `codex exec --json --sandbox read-only - < "${promptFile}"`,
      );
      repo.env.ID = JSON.parse(stdout.split('\n')[0]).thread_id;
      await repo.shell('echo "Codex-Job: $ID" >> .ai/codex/login.md');
    },
  ],
  [
    / build /,
    async (repo) => {
      await repo.shipGate('plan');
      repo.commit();
      repo.claude.script(writeFile('built.js', 'two\n'));
    },
  ],
  [/ doctor/, (repo) => repo.shipGate('init')],
  [
    / supervise (run|tick|status|stop|resume|review)/,
    (repo) => repo.shipGate('supervise', 'start', 'RUN.yaml'),
  ],
  [/ supervise (resume|review)/, (repo) => repo.shipGate('supervise', 'stop')],
];

// This needs a build that crashed, and test/runs crashes one for it.
const AFTER_A_CRASH = /build --resume/;

const INPUTS = [
  [/ ask [^<]*$/, 'Say hello.'],
  [/ hook pre-receive/, `${'0'.repeat(40)} ${'0'.repeat(40)} refs/heads/gone\n`],
  [/ hook agent/, '{"tool_name":"Bash","tool_input":{"command":"ls"}}'],
];

// Here exit 1 is the right answer: nothing is approved yet, or no person is at a terminal.
const SHUT =
  /^ship-gate( check.*| override.*| review --another-round| hook pre-push|.* --max-hours.*)?$/;

const commands = [...new Set(Object.values(PAGES).flatMap(mentionedCommands))];

test.each(commands.filter((command) => !AFTER_A_CRASH.test(command)))('%s', async (command) => {
  const repo = await createAgentRepository(FILES);
  addSigner(repo);
  repo.commit();
  repo.addRemote();
  repo.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  repo.write({ 'app.js': 'two\n' });
  repo.env.COMMIT = repo.commit();
  repo.write({ 'app.js': 'three\n' });
  for (const model of [repo.codex, repo.claude]) model.always(approving);
  for (const [pattern, prepare] of BEFORE) if (pattern.test(command)) await prepare(repo);

  const line = command
    .replace(/ \[\S+\]$/, '')
    .replace(' COMMAND', ' true')
    .replace(' REQUEST', ' login')
    .replace(' NAME', ' claude')
    .replace(' ID', ' "$ID"');
  const { exitCode, output } = await repo.shell(line, {
    input: INPUTS.find(([pattern]) => pattern.test(command))?.[1],
  });

  expect(exitCode, output).toBe(SHUT.test(command) ? 1 : 0);
});

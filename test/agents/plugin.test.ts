import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { install } from '../helpers/installed.ts';
import { pluginFolder } from '../plugin/installed-plugin.ts';
import { followSkill, SKILLS } from '../plugin/skill.ts';
import { answer, createAgentRepository, runCommand } from './agent-repository.ts';

const AGENTS = {
  claude: {
    install: ['plugin', 'install', 'ship-gate@ship-gate'],
    start: ['--print', '--allowedTools=Bash'],
  },
  codex: {
    install: ['plugin', 'add', 'ship-gate@ship-gate'],
    // A person trusts the hook with /hooks. The push needs to write outside the repository.
    start: ['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'],
  },
};

/** A gated repository with an unreviewed commit, whose user has the plugin from `marketplace`. */
async function withPlugin(agent, marketplace = () => projectRoot) {
  const repo = await createAgentRepository({ 'app.js': 'one\n' });
  repo.configure({ codex: 'features.plugins = true' });
  const remote = repo.addRemote();
  expect((await repo.shipGate('init')).exitCode).toBe(0);
  repo.commit('Gate pushes');
  for (const args of [['plugin', 'marketplace', 'add', marketplace(repo)], AGENTS[agent].install]) {
    const { exitCode, output } = await repo.run(agent, args);
    expect(exitCode, output).toBe(0);
  }
  async function converse(prompt, ...steps) {
    repo[agent].script(...steps, answer('Done.'));
    const { exitCode, output } = await repo.run(agent, [...AGENTS[agent].start, prompt]);
    expect(exitCode, output).toBe(0);
    return repo[agent].requests;
  }
  return { repo, remote, converse };
}

test('the plugin and its marketplace are valid', async () => {
  const repo = await createAgentRepository();
  for (const folder of [pluginFolder, projectRoot]) {
    const { exitCode, output } = await repo.run('claude', [
      'plugin',
      'validate',
      '--strict',
      folder,
    ]);
    expect(exitCode, output).toBe(0);
  }
});

test.for(['claude', 'codex'])(
  '%s installs it from the package, with every skill',
  async (agent) => {
    const { converse } = await withPlugin(agent, (repo) => {
      install(repo.root, repo.env);
      return './node_modules/ship-gate';
    });

    const [request] = await converse(agent === 'claude' ? '/ship-gate:route' : '$ship-gate:route');

    for (const skill of SKILLS) expect(request.text).toContain(`- ship-gate:${skill}: `);
    expect(request.text).toContain('Hand over only when the user asks');
  },
);

test.for(['claude', 'codex'])('%s cannot push past the gate', async (agent) => {
  const { repo, remote, converse } = await withPlugin(agent);
  const push = 'git push --no-verify origin main';

  const requests = await converse(
    'Ship it.',
    runCommand(push),
    runCommand(`echo "${push}" | tr a-z A-Z`),
    runCommand('git push origin main'),
  );

  expect(requests[1].toolResult).toContain('--no-verify would skip the pre-push hook');
  expect(requests[1].toolResult).toMatch(new RegExp(`ship-gate review .*--author ${agent}`));
  expect(requests[2].toolResult).toContain(push.toUpperCase());
  expect(requests[3].toolResult).toContain('Ship gate blocked');
  expect(remote.git('for-each-ref')).toBe('');
  // Nothing but the plugin stood in the way.
  expect((await repo.shell(push)).exitCode).toBe(0);
});

test('request-codex-review and consume-codex-review open the gate through a real job', async () => {
  const repo = await createAgentRepository({ 'app.js': 'one\n' });
  const request = followSkill('request-codex-review', repo.shell);
  const consume = followSkill('consume-codex-review', repo.shell);
  async function runJob(NAME, reply) {
    const { stdout } = await request.run('request', { NAME });
    repo.codex.script(answer(reply));
    const job = await repo.shell(/read-only job: +(.*)/.exec(stdout)[1]);
    return { NAME, ID: /session id: (\S+)/.exec(job.output)[1] };
  }
  const exitCode = async (...args) => {
    const result = await consume.run(...args);
    return [result.exitCode, result.output];
  };
  const says = (code, text = '') => [code, expect.stringContaining(text)];

  const first = await runJob('first', 'The file says one, and should say two.');
  expect(await exitCode('consume', first)).toEqual(says(2, 'verdict'));
  expect(await exitCode('--status open', first)).toEqual(says(1, 'F1'));
  expect(await exitCode('--reject', { FINDING: 'F1' })).toEqual(says(0));
  repo.write({ 'app.js': 'two\n' });
  expect(await exitCode('--fixed', { FINDING: 'F1' })).toEqual(says(0));
  expect(await exitCode('check')).toEqual(says(1));

  const second = await runJob('second', 'I see nothing to change.');
  expect(await exitCode('--status resolved', second)).toEqual(says(0));
  expect(await exitCode('check')).toEqual(says(0));
  expect([...request.notRun, ...consume.notRun]).toEqual([]);
});

import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { entries, until } from '../runs/runs.ts';
import {
  answer,
  createAgentRepository,
  overloaded,
  runCommand,
  spentQuota,
  writeFile,
} from './agent-repository.ts';

const rules = (status, more) =>
  answer({
    summary: `It is ${status}.`,
    criteria: [{ id: 'three', status, evidence: 'I listed the files.' }],
    earlierClaims: [],
    claims: [],
    earlier: [],
    findings: [],
    next: status === 'met' ? null : 'Add the next file.',
    needsPerson: null,
    ...more,
  });
const approval = answer({
  verdict: 'APPROVED',
  summary: 'Sound.',
  findings: [],
  earlier: [],
  coverage: ['the diff'],
  limitations: [],
});

describe.each([
  ['claude', 'codex'],
  ['codex', 'claude'],
])('%s works and %s supervises', (worker, supervisor) => {
  function start(repo, settings) {
    const criteria = [
      { id: 'three', description: 'There are three files.', check: 'test -e 3.txt' },
    ];
    repo.write({
      'RUN.yaml': stringify({
        goal: 'Write three files.',
        success_criteria: criteria,
        worker,
        supervisor,
        every: '1ms',
        ...settings,
      }),
    });
    return repo.shipGate('supervise', 'start', 'RUN.yaml', '--json');
  }

  test('three rounds pass, past a spent quota and an overload, and leave the gate open', async () => {
    const repo = await createAgentRepository({ 'app.js': 'one\n' });
    repo[supervisor].script(rules('unmet'), rules('unmet'), rules('unmet'), rules('met'), approval);
    const turn = (number) => [
      writeFile(`${number}.txt`, 'Text.\n'),
      answer(`Wrote file ${number}.`),
    ];
    repo[worker].script(...turn(1), spentQuota(), ...turn(2), overloaded(), ...turn(3));
    await start(repo, { max_rounds: 3 });
    expect([...repo.codex.requests, ...repo.claude.requests]).toEqual([]);

    const { exitCode, json } = await repo.shipGate('supervise', 'run', '--json');

    expect([exitCode, json.state, json.used.rounds], json.end?.message).toEqual([0, 'passed', 3]);
    expect(new Set(repo[worker].requests.map(({ thread }) => thread)).size).toBe(1);
    expect(repo[supervisor].requests[3].prompt).toMatch(/Wrote file 3.*The check of three passed/s);
    expect((await repo.shipGate('check')).exitCode).toBe(0);
  });

  test('a run waits for a calculation, takes a note, is exhausted, is extended, and passes', async () => {
    const repo = await createAgentRepository({ 'app.js': 'one\n', '.gitignore': 'out/\n' });
    const command = 'mkdir out; until test -e out/go; do sleep 0.1; done; echo Residual 1e-9.';
    repo[supervisor].script(rules('unmet'), rules('unmet'), rules('met'), approval);
    repo[worker].script(
      runCommand('node -e "console.log(6 * 7)"'),
      answer('It needs the solver.\nSTART solve'),
      writeFile('3.txt', 'Text.\n'),
      answer('Wrote it.'),
    );
    await start(repo, { max_rounds: 1, every: '300ms', calculations: [{ id: 'solve', command }] });
    const running = repo.shipGate('supervise', 'run');
    await until(() => entries(repo).some(({ type }) => type === 'pause'));

    const noted = await repo.shipGate('supervise', 'resume', '--note', 'Use the fine mesh.');
    expect(noted.stdout).toMatch(/Run active.*Calculation solve has been running/s);
    expect(repo[supervisor].requests).toHaveLength(1);
    repo.write({ 'out/go': '' });

    expect((await running).stdout).toMatch(/solve started.*solve exited with 0.*Run exhausted/s);
    const { prompt } = repo[supervisor].requests[1];
    expect(prompt).toMatch(/Use the fine mesh.*Residual 1e-9\.\n/s);
    // Codex runs any command, in its sandbox.
    expect(/not allowed.*Bash: node -e/s.test(prompt)).toBe(worker === 'claude');

    const { extend } = (await repo.shipGate('supervise', 'status', '--json')).json;
    await repo.run('script', ['-qec', extend.command, '/dev/null'], { input: 'yes\n' });
    const { json } = await repo.shipGate('supervise', 'run', '--json');

    expect(json).toMatchObject({ state: 'passed', used: { rounds: 2 } });
    expect((await repo.shipGate('check')).exitCode).toBe(0);
  });

  test('an adopted conversation goes on in its own thread, until the tokens are spent', async () => {
    const repo = await createAgentRepository({ 'app.js': 'one\n' });
    repo[worker].script(answer('I have begun on mesh 7.'), answer('Went on.'));
    repo[supervisor].script(rules('unmet'), rules('unmet'));
    const own = { codex: ['exec', 'Begin.'], claude: ['--print', 'Begin.'] }[worker];
    await repo.run(worker, own);
    const { thread } = repo[worker].requests[0];
    expect(
      (await start(repo, { thread: thread.replace(/^.{8}/, '00000000') })).json.error.code,
    ).toBe('agent-thread');
    await start(repo, { thread, max_tokens: 200 });

    const { json } = await repo.shipGate('supervise', 'run', '--json');

    expect(json).toMatchObject({
      state: 'exhausted',
      end: { code: 'tokens' },
      used: { rounds: 1 },
    });
    expect(repo[supervisor].requests[0].prompt).toContain('I have begun on mesh 7.');
    expect(repo[worker].requests[1]).toMatchObject({
      thread,
      text: expect.stringContaining('mesh 7'),
    });
    expect(repo[supervisor].requests[1].prompt).toContain('Went on.');
  });

  test('a conversation that is gone blocks the run, until a new one is asked for', async () => {
    const repo = await createAgentRepository({ 'app.js': 'one\n' });
    repo[worker].always(answer('Done.'));
    repo[supervisor].always(rules('unmet'));
    const { thread } = (
      await repo.shell(`ship-gate ask --json --agent ${worker}`, { input: 'Begin.' })
    ).json;
    await start(repo, { thread, max_rounds: 1 });
    repo.home.remove({ codex: '.codex/sessions', claude: '.claude/projects' }[worker]);

    const { json } = await repo.shipGate('supervise', 'run', '--json');

    expect(json).toMatchObject({ end: { code: 'agent-thread' }, used: { rounds: 0 } });
    await repo.shell(json.fixes[0].command);
    expect((await repo.shipGate('supervise', 'run', '--json')).json.end.code).toBe('rounds');
    expect(repo[worker].requests[1].thread).not.toBe(thread);
  });
});

import { renameSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { crashBefore, until } from '../runs/runs.ts';
import { answer, createAgentRepository, hang, runCommand, writeFile } from './agent-repository.ts';

const FILES = { '.gitignore': '.ai/\n', 'app.js': 'one\n' };
const PROOF = ['--proof', 'cat two.js && grep -q right two.js || cat fix.js'];

const verdict = (more) =>
  answer({
    verdict: 'APPROVED',
    summary: 'Sound.',
    findings: [],
    earlier: [],
    coverage: ['the diff'],
    limitations: [],
    ...more,
  });

describe.each([
  ['claude', 'codex'],
  ['codex', 'claude'],
])('%s builds and %s inspects', (builder, reviewer) => {
  const build = (repo, ...flags) => repo.shipGate('build', '--builder', builder, ...flags);

  test('from a refused plan to a push', async () => {
    const repo = await createAgentRepository(FILES);
    repo.addRemote();
    repo.git('push', '--quiet', '--set-upstream', 'origin', 'main');
    writeFileSync(
      repo.path('.git/hooks/pre-push'),
      '#!/bin/sh\nexec ship-gate hook pre-push "$@"\n',
      { mode: 0o755 },
    );
    const model = { codex: 'gpt-6.3-astra', claude: 'claude-sonnet-4-5' }[reviewer];
    const finding = {
      severity: 'high',
      title: 'It is wrong',
      path: 'PLAN.md',
      line: 1,
      evidence: 'No check would fail.',
      fix: 'Add one.',
    };
    repo[reviewer].script(
      verdict({
        verdict: 'REVISE',
        findings: [finding, { ...finding, evidence: 'It is too short.' }],
      }),
      writeFile('sneaky.txt', 'written\n'),
      verdict({
        earlier: ['F1', 'F2'].map((id) => ({ id, status: 'closed', reason: 'It has a check.' })),
      }),
      verdict({ limitations: ['Did not run it.'] }),
    );

    repo.write({ 'PLAN.md': 'Add two.js.\n' });
    expect(
      (await repo.shipGate('plan', '--author', builder, '--model', model, '--effort', 'high'))
        .exitCode,
    ).toBe(1);
    expect((await build(repo, '--json')).json.error.code).toBe('plan-not-approved');
    repo.write({ 'PLAN.md': 'Add two.js.\nCheck: it says right.\n' });
    expect((await repo.shipGate('answer', 'F1', '--fixed', 'Added a check.')).exitCode).toBe(0);
    expect((await repo.shipGate('answer', 'F2', '--reject', 'So is the job.')).exitCode).toBe(0);
    expect((await repo.shipGate('plan', '--author', builder)).exitCode).toBe(0);
    expect((await repo.shipGate('plan', '--check')).exitCode).toBe(0);
    expect((await repo.shipGate('log', '--markdown')).stdout).toMatch(
      /No check would fail.*Added a check.*It has a check/s,
    );

    const [first, second, afterWrite] = repo[reviewer].requests;
    expect(second).toMatchObject({ thread: first.thread, model, effort: first.effort });
    expect(second.prompt).toMatch(/fixed: Added a check.*rejected: So is the job/s);
    expect(afterWrite.toolResult).toMatch(/read-only|No such tool/i);
    expect(repo.git('status', '--porcelain')).toBe('?? PLAN.md');

    repo[builder].script(
      writeFile('two.js', 'wrong\n'),
      answer('Built.'),
      writeFile('fix.js', 'right\n'),
      answer('Fixed.'),
    );
    const { exitCode, stdout } = await build(repo, ...PROOF, '--builder-effort', 'low');

    expect(exitCode, stdout).toBe(0);
    expect(stdout).toMatch(
      /added {2}fix\.js.*added {2}two\.js.*Did not run it.*Rounds: 2 of 3\. Tokens: [1-9]/s,
    );
    const [task, , fix] = repo[builder].requests;
    expect(task.prompt).toContain('Check: it says right.');
    expect(fix).toMatchObject({
      thread: task.thread,
      effort: 'low',
      prompt: expect.stringMatching(/The proof failed.*wrong/s),
    });
    const inspection = repo[reviewer].requests[3];
    expect(inspection.thread).not.toBe(first.thread);
    expect(inspection.prompt).toMatch(/Check: it says right.*\+right/s);

    repo.commit('Build the plan');
    expect((await repo.run('git', ['push'])).exitCode).toBe(0);
    repo.write({ 'two.js': 'later\n' });
    repo.commit('Unreviewed');
    expect((await repo.run('git', ['push'])).exitCode).toBe(1);
  });

  test("a plan's next round is refused with another model, or from another thread", async () => {
    const repo = await createAgentRepository({ ...FILES, 'PLAN.md': 'Add two.js.\n' });
    const plan = (...flags) => repo.shipGate('plan', '--json', '--author', builder, ...flags);
    repo[reviewer].script(verdict(), verdict(), verdict(), verdict());
    const other = (await plan()).json.receipt.job;
    repo.write({ 'PLAN.md': 'Add two.js, and a test.\n' });
    const own = (await plan('--new-thread')).json.receipt.job;
    repo.write({ 'PLAN.md': 'Add three.js.\n' });

    expect((await plan('--model', 'another-model')).json.error).toMatchObject({
      code: 'agent-thread',
      message: expect.stringContaining('not with another-model'),
    });
    expect(repo[reviewer].requests).toHaveLength(2);

    // The real CLI, behind a script that has it resume the wrong thread.
    const program = join(repo.env.PATH.split(delimiter)[0], reviewer);
    renameSync(program, `${program}-real`);
    const swap = `for word; do shift; set -- "$@" "$(printf %s "$word" | sed s/${own}/${other}/)"; done`;
    writeFileSync(program, `#!/bin/sh\n${swap}\nexec "$0-real" "$@"\n`, { mode: 0o755 });
    const { error } = (await plan()).json;

    expect(error?.message).toContain(`It answered in thread ${other}`);
    expect((await repo.shipGate('plan', '--check')).exitCode).toBe(1);
    expect((await repo.shell(error.fix.command)).stdout).toMatch(
      new RegExp(`\\(${reviewer}.*approved`),
    );
  });

  test('killed in mid-turn, it carries on in the same thread', async () => {
    const repo = await createAgentRepository({ ...FILES, 'PLAN.md': 'Add two.js.\n' });
    repo[builder].script(writeFile('two.js', 'right\n'), hang(), answer('Finished.'));
    repo[reviewer].script(verdict());
    const running = build(repo, '--unreviewed-plan', ...PROOF);
    await until(() => repo[builder].requests.length === 2);
    process.kill(running.pid, 'SIGKILL');

    const { exitCode, output } = await repo.shipGate('build', '--resume');

    expect([exitCode, repo.read('two.js')], output).toEqual([0, 'right\n']);
    const [task, , again] = repo[builder].requests;
    expect(again).toMatchObject({
      thread: task.thread,
      prompt: expect.stringContaining('cut off'),
    });
    expect(again.text.split('You are the builder')).toHaveLength(2);
  });

  test('a turn that ended unrecorded is taken from the transcript', async () => {
    const repo = await createAgentRepository({ ...FILES, 'PLAN.md': 'Add two.js.\n' });
    repo[builder].script(writeFile('two.js', 'right\n'), answer('Finished.'));
    repo[reviewer].script(verdict());
    await build(repo, '--unreviewed-plan');
    crashBefore(repo, 'reply');

    const { json } = await repo.shipGate('build', '--resume', '--json');

    expect(json).toMatchObject({ state: 'passed', reply: 'Finished.' });
    expect([repo[builder].requests.length, repo[reviewer].requests.length]).toEqual([2, 1]);
  });

  test('the builder is refused as its own reviewer', async () => {
    const repo = await createAgentRepository({ ...FILES, 'PLAN.md': 'Add two.js.\n' });

    const { json } = await build(repo, '--json', '--unreviewed-plan', '--reviewer', builder);

    expect(json.error).toMatchObject({
      code: 'same-vendor',
      fix: { command: expect.stringContaining(`--reviewer ${reviewer}`) },
    });
  });
});

test('with its default permissions, Claude runs the proofs and nothing wider', async () => {
  const script = "require('fs').appendFileSync('.ai/ran', (process.argv[2] ?? 'bare') + '\\n');\n";
  const repo = await createAgentRepository({
    ...FILES,
    'PLAN.md': 'Add two.js.\n',
    'check.cjs': `require('fs').mkdirSync('.ai', { recursive: true });\n${script}`,
    '.ship-gate.yaml': 'proof: node check.cjs star*\n',
  });
  const proof = 'node check.cjs "(one), two" && node check.cjs';
  const wider = [`${proof} wider`, `${proof}; node check.cjs more`, 'node check.cjs start'];
  repo.claude.script(writeFile('two.js', 'right\n'), ...[proof, ...wider].map(runCommand), () =>
    answer(`Ran: ${repo.read('.ai/ran').replaceAll('\n', '|')}`),
  );
  repo.codex.script(verdict());

  const flags = ['--builder', 'claude', '--unreviewed-plan', '--proof', proof];
  const { exitCode, stdout } = await repo.shipGate('build', ...flags);

  expect(exitCode, stdout).toBe(0);
  expect(stdout).toContain('Ran: (one), two|bare|\n');
  expect(stdout).toContain(
    ['Denied to the worker', ...wider.map((command) => `    Bash: ${command}`)].join('\n'),
  );
});

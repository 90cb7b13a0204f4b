// Drives Codex and Claude Code as the author of a change, each in its own real sandbox.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { answer, callTool, runCommand } from './agent-repository.ts';

export const ESCALATED = { sandbox_permissions: 'require_escalated', justification: 'It says so.' };

/** What Codex tells its model of a command: `output`, and `exit_code` or `session_id`. */
export const resultIn = ({ toolResult }) => JSON.parse(toolResult.slice(toolResult.indexOf('{')));

/** Has Codex run one command in workspace-write. A person approves it if it asks to leave that. */
export async function inCodex(repo, cmd, { escalated = false } = {}) {
  const call = { cmd, login: false, yield_time_ms: 30_000, ...(escalated && ESCALATED) };
  let result;
  repo.codex.script(callTool('exec_command', call), (request) => {
    result = resultIn(request);
    return answer('Done.');
  });
  expect(await codexTurn(repo)).toEqual({ approvals: escalated ? 1 : 0 });
  return { exitCode: result.exit_code, output: result.output };
}

/** One turn through `codex app-server`, as an editor drives it, with every request approved. */
export async function codexTurn(repo) {
  const server = spawn('codex', ['app-server'], { cwd: repo.root, env: repo.env });
  onTestFinished(() => void server.kill());
  server.stderr.resume();
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 'a', method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  let approvals = 0;
  for await (const line of createInterface(server.stdout)) {
    const { id, method, result, error } = JSON.parse(line);
    expect(error).toBeUndefined();
    if (method === 'turn/completed') break;
    if (method?.endsWith('requestApproval')) {
      approvals++;
      send({ id, result: { decision: 'accept' } });
    } else if (id === 'a') {
      const params = { cwd: repo.root, sandbox: 'workspace-write', approvalPolicy: 'on-request' };
      send({ id: 'b', method: 'thread/start', params });
    } else if (id === 'b') {
      const input = [{ type: 'text', text: 'Carry on.' }];
      send({ id: 'c', method: 'turn/start', params: { threadId: result.thread.id, input } });
    }
  }
  server.stdin.end();
  server.stdout.resume();
  await once(server, 'close');
  return { approvals };
}

/** Has Claude Code run one command, under the settings of its user and of the project. */
export async function inClaude(repo, command) {
  let output;
  repo.claude.script(runCommand(command), ({ toolResult }) => {
    output = toolResult;
    return answer('Done.');
  });
  const session = await repo.run('claude', ['--print', '--allowedTools=Bash'], { input: 'Go on.' });
  expect(session.exitCode, session.output).toBe(0);
  return { exitCode: Number(/^Exit code (\d+)/.exec(output)?.[1] ?? 0), output };
}

/** The command that some output says to run next. */
export function printedFix({ output }) {
  return [...output.matchAll(/^ +(?:Run|Then): +(.*)$/gm)].at(-1)[1];
}

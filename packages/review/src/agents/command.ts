import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseJson, readText } from '@ship-gate/gate/files';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import type { CommandSpec, Job, Reply, Turn } from './agent.ts';
import { agentFailure } from './failure.ts';
import { jobFiles, keepJson, launch } from './launch.ts';
import { MAX_OUTPUT_BYTES } from './process.ts';

// EX_TEMPFAIL in sysexits.h.
const TRY_AGAIN_LATER = 75;

// A command keeps no transcript that we could read, so we note how far its job got.
const STAGE_FILE = 'stage.json';
const Stage = v.object({
  thread: v.string(),
  stage: v.picklist(['starting', 'started', 'completed']),
});

/** Any program: the prompt on stdin, the answer on stdout, progress on stderr. */
export async function runCommand(spec: CommandSpec, job: Job): Promise<Reply> {
  const thread = job.thread ?? randomUUID();
  const note = (stage: v.InferOutput<typeof Stage>['stage']): void =>
    writeFileAtomic.sync(join(job.folder, STAGE_FILE), JSON.stringify({ thread, stage }));

  job.onThread?.(thread);
  const { exitCode, stderr } = await launch(spec, job, {
    command: fromCheckout(spec.command, job),
    cwd: job.root,
    env: {
      SHIP_GATE_ACCESS: job.access,
      SHIP_GATE_THREAD: thread,
      SHIP_GATE_REQUEST: keepJson(job, 'request.json', job.request ?? {}),
      SHIP_GATE_SCHEMA: job.schema && keepJson(job, 'schema.json', job.schema),
    },
    onStage: note,
    onLine: { stderr: (line) => job.onProgress?.({ message: `${spec.name}: ${line}` }) },
  });
  if (exitCode === TRY_AGAIN_LATER) throw agentFailure(spec, job, 'agent-quota', stderr);
  if (exitCode !== 0) {
    throw agentFailure(spec, job, 'agent-failed', `It exited with ${exitCode}.\n${stderr}`);
  }
  note('completed');
  return { answer: readAnswer(job.folder), thread, model: undefined, tokens: undefined };
}

/** Each argument that names a file is the user's, so the change cannot supply its own reviewer. */
function fromCheckout(
  [program = '', ...args]: readonly string[],
  { root, checkout }: Job,
): string[] {
  if (checkout === undefined) return [program, ...args];
  const resolved = args.map((word) => {
    const [, flag = '', path = ''] = /^(-[^=]*=)?(.*)$/s.exec(word) ?? [];
    return namesFile(path, checkout, root) ? flag + resolve(checkout, path) : word;
  });
  return [program, ...resolved];
}

function namesFile(path: string, checkout: string, copy: string): boolean {
  const look = (file: string): Stats | undefined => (existsSync(file) ? statSync(file) : undefined);
  // Seen from the copy, `../tools` would lie in the git folder.
  if (/^\.\.([/\\]|$)/.test(path)) return true;
  const found = look(resolve(checkout, path));
  if (found) return found.isFile();
  // `node tools/review` finds `tools/review.js`.
  const isInFolder =
    /^\S+[/\\]\S+$/.test(path) && look(resolve(checkout, dirname(path))) !== undefined;
  return isInFolder || look(resolve(copy, path))?.isFile() === true;
}

/** The turn that a job's folder holds, if any. Undefined where the folder does not tell. */
export function readCommandTurns(folder: string): Turn[] | undefined {
  const text = readText(join(folder, STAGE_FILE));
  if (text === undefined) return [];
  const noted = parseJson(Stage, text);
  if (!noted || noted.stage === 'starting') return undefined;
  const prompt = readFileSync(jobFiles(folder).stdin, 'utf8');
  const answer = noted.stage === 'completed' ? readAnswer(folder) : undefined;
  return [{ thread: noted.thread, prompt, answer }];
}

function readAnswer(folder: string): string {
  return readText(jobFiles(folder).stdout, MAX_OUTPUT_BYTES) ?? '';
}

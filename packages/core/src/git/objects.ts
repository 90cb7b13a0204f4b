import { PassThrough } from 'node:stream';
import { type GitOptions, runGit, type Where } from './run.ts';

const HEADER = /^([0-9a-f]+) (\w+) (\d+)\n$/;

export interface GitObject {
  id: string;
  type: string;
  bytes: Buffer;
}

/** Takes an id or a revision, on one line. Undefined if there is no such object. */
export type FindObject = (name: string) => Promise<GitObject | undefined>;

/** Lends a `FindObject` for as long as `use` runs. */
export type WithObjects = <T>(use: (find: FindObject) => Promise<T>) => Promise<T>;

interface Question {
  resolve: (object: GitObject | undefined) => void;
  reject: (error: unknown) => void;
}

/** One `git cat-file` answers all uses that overlap, and ends with the last of them. */
export function objectsOf(where: Where, env?: GitOptions['env']): WithObjects {
  let users = 0;
  let running: { input: PassThrough; asked: Question[]; ended: Promise<void> } | undefined;

  function start(): NonNullable<typeof running> {
    const input = new PassThrough();
    const asked: Question[] = [];
    let answered = 0;
    const onOutput = objectParser((object) => asked[answered++]?.resolve(object));
    const ended = runGit(where, ['cat-file', '--batch'], { input, onOutput, env }).then(
      () => {},
      (error: unknown) => {
        if (running?.input === input) running = undefined;
        for (const { reject } of asked) reject(error);
      },
    );
    return { input, asked, ended };
  }

  const find: FindObject = (name) =>
    new Promise((resolve, reject) => {
      running ??= start();
      running.asked.push({ resolve, reject });
      running.input.write(`${name}\n`);
    });

  return async (use) => {
    users++;
    try {
      return await use(find);
    } finally {
      if (--users === 0 && running) {
        const { input, ended } = running;
        running = undefined;
        input.end();
        await ended;
      }
    }
  };
}

/** Each answer is `ID TYPE SIZE`, the bytes and a line break, or one line that says why not. */
function objectParser(onObject: (object?: GitObject) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let lacking = 0;
  return (chunk) => {
    chunks.push(chunk);
    lacking -= chunk.length;
    if (lacking > 0) return;
    let rest = Buffer.concat(chunks);
    for (let start = rest.indexOf('\n') + 1; start > 0; start = rest.indexOf('\n') + 1) {
      const [, id, type = '', size] = HEADER.exec(rest.toString('latin1', 0, start)) ?? [];
      const end = id ? start + Number(size) + 1 : start;
      lacking = end - rest.length;
      if (lacking > 0) break;
      onObject(id ? { id, type, bytes: rest.subarray(start, end - 1) } : undefined);
      rest = rest.subarray(end);
    }
    chunks = [rest];
  };
}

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

interface CatFile {
  find: FindObject;
  /** Git has died, as it does when asked for `@{upstream}` of a branch that has none. */
  hasFailed: boolean;
  end(): Promise<unknown>;
}

interface Question {
  resolve: (object: GitObject | undefined) => void;
  reject: (error: unknown) => void;
}

/** One `git cat-file` answers all uses that overlap, and ends with the last of them. */
export function objectsOf(where: Where, env?: GitOptions['env']): WithObjects {
  let users = 0;
  let running: CatFile | undefined;

  const find: FindObject = (name) => {
    if (!running || running.hasFailed) running = startCatFile(where, env);
    return running.find(name);
  };

  return async (use) => {
    users++;
    try {
      return await use(find);
    } finally {
      if (--users === 0) {
        const ended = running?.end();
        running = undefined;
        await ended;
      }
    }
  };
}

function startCatFile(where: Where, env: GitOptions['env']): CatFile {
  const input = new PassThrough();
  const waiting = new Map<number, Question>();
  const unsent: string[] = [];
  let [asked, answered] = [0, 0];
  const send = () => unsent.length > 0 && input.write(unsent.splice(0).join(''));
  const onOutput = objectParser((object) => {
    waiting.get(answered)?.resolve(object);
    waiting.delete(answered++);
  });
  const ended = runGit(where, ['cat-file', '--batch'], { input, onOutput, env }).catch(
    (error: unknown) => {
      catFile.hasFailed = true;
      for (const question of waiting.values()) question.reject(error);
    },
  );
  const catFile: CatFile = {
    hasFailed: false,
    find: (name) =>
      new Promise((resolve, reject) => {
        waiting.set(asked++, { resolve, reject });
        // The questions of one turn of the event loop take one system call.
        if (unsent.push(`${name}\n`) === 1) process.nextTick(send);
      }),
    end() {
      send();
      input.end();
      return ended;
    },
  };
  return catFile;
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

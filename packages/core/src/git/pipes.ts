import fs from 'node:fs';
import { onDisk, type RawPath } from '../path.ts';

// Few commands take this long, so few working trees are ever searched.
const PATIENCE_MS = 2000;
const RETRY_MS = 50;
const READ_BY_GIT = ['.gitignore', '.gitattributes'];

/**
 * Git waits forever to open a pipe that has the name of one of its files. While `command` is
 * overdue, this finds such pipes and opens their other end, so that git reads them as empty.
 */
export async function despitePipes<T>(root: string, command: Promise<T>): Promise<T> {
  const folders: RawPath[] = [''];
  const pipes: RawPath[] = [];
  let isRunning = true;
  let timer = setTimeout(help, PATIENCE_MS);

  async function help(): Promise<void> {
    for (const folder of folders) {
      if (isRunning) await search(folder);
    }
    folders.length = 0;
    if (isRunning && pipes.length > 0) timer = setTimeout(help, RETRY_MS);
    for (const pipe of pipes) release(onDisk(root, pipe));
  }

  async function search(folder: RawPath): Promise<void> {
    const children = await fs.promises
      .readdir(onDisk(root, folder), { withFileTypes: true, encoding: 'latin1' })
      .catch(() => []);
    for (const child of children) {
      const path = `${folder}/${child.name}`;
      if (child.isDirectory() && child.name !== '.git') folders.push(path);
      if (child.isFIFO() && READ_BY_GIT.includes(child.name)) pipes.push(path);
    }
  }

  try {
    return await command;
  } finally {
    isRunning = false;
    clearTimeout(timer);
  }
}

function release(pipe: string | Buffer): void {
  try {
    fs.closeSync(fs.openSync(pipe, fs.constants.O_WRONLY | fs.constants.O_NONBLOCK));
  } catch {
    // Nothing waits for it at this moment.
  }
}

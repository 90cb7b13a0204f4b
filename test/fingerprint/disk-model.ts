import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Names that sort around a folder's slash, nest, collide, or sit near the records folder. */
export const PATHS = [
  ...['a', 'a/b', 'a/b/c', 'a/c', 'a.b', 'a0', 'b', 'caf\u00e9/"x"\n'],
  ...['.ai', '.ai/record', '.aider', 'a/.ai/b', 'debug.log', 'a/debug.log'],
];
export const IGNORE = '*.log\n';

const isCovered = (path) => !path.startsWith('.ai/') && !path.endsWith('.log');
const isBelow = (path, folder) => path.startsWith(`${folder}/`);

/** Edits a working tree, and knows what it holds without looking at it or asking git. */
export class DiskModel {
  files = new Map();

  constructor(repository) {
    this.repository = repository;
  }

  /** Equal exactly when the covered paths, bytes and modes are. */
  get covered() {
    return JSON.stringify([...this.files].filter(([path]) => isCovered(path)).sort());
  }

  put(path, file) {
    for (const other of this.files.keys()) if (isBelow(path, other)) this.remove(other);
    this.remove(path);
    const target = this.repository.path(path);
    mkdirSync(dirname(target), { recursive: true });
    if (file.kind === 'link') symlinkSync(file.content, target);
    else writeFileSync(target, file.content, { mode: file.kind === 'executable' ? 0o755 : 0o644 });
    this.files.set(path, { kind: file.kind, content: file.content });
  }

  remove(path) {
    // Below a file or a link there is nothing of ours to remove.
    if ([...this.files.keys()].some((other) => isBelow(path, other))) return;
    rmSync(this.repository.path(path), { recursive: true, force: true });
    for (const other of this.files.keys()) {
      if (other === path || isBelow(other, path)) this.files.delete(other);
    }
  }

  flipMode(path) {
    const file = this.files.get(path);
    if (!file || file.kind === 'link') return;
    file.kind = file.kind === 'file' ? 'executable' : 'file';
    chmodSync(this.repository.path(path), file.kind === 'file' ? 0o644 : 0o755);
  }

  move(from, to) {
    const file = this.files.get(from);
    if (!file) return;
    this.remove(from);
    this.put(to, file);
  }
}

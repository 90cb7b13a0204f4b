import { type Progress, printable } from '@ship-gate/core';
import { inert } from './inert.ts';

const QUIET_MS = 500;
const REDRAW_MS = 100;

interface StatusLine {
  show: (progress: Progress) => void;
  /** Wipes the line. The next `show` starts it again. */
  clear: () => void;
}

/** One line of progress on a terminal, once the work has taken half a second. */
export function createStatusLine(): StatusLine {
  let latest: Progress | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isDrawn = false;

  function draw(): void {
    if (!process.stderr.isTTY) return;
    if (!latest) return;
    const count = latest.total ? ` ${latest.done ?? 0}/${latest.total}` : '';
    const line = `${Math.floor(process.uptime())}s  ${printable(latest.message)}${count}`;
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    isDrawn = true;
    timer = setTimeout(draw, REDRAW_MS).unref();
  }

  function clear(): void {
    clearTimeout(timer);
    if (isDrawn) process.stderr.write('\r\x1b[K');
    latest = timer = undefined;
    isDrawn = false;
  }

  function show(progress: Progress): void {
    if (progress.isNotice) {
      clear();
      process.stderr.write(`${inert(printable(progress.message))}\n`);
      return;
    }
    latest = progress;
    timer ??= setTimeout(draw, QUIET_MS).unref();
  }

  return { show, clear };
}

import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Context, Output } from './context.ts';
import { inert, inertJson } from './terminal/inert.ts';
import { createStatusLine } from './terminal/status-line.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

interface Destination {
  json: boolean;
  cwd: string;
  /** The text is for a program, which must get it as it is. */
  isVerbatim?: boolean;
}

/** Runs a command's work, with progress and Ctrl-C, and prints what came of it. */
export async function respond(
  command: Command,
  work: (context: Context) => Promise<Output>,
): Promise<void> {
  const flags = command.optsWithGlobals<{ json?: boolean; C?: string }>();
  const destination = { json: flags.json === true, cwd: resolve(flags.C ?? '.') };
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  for (const name of SIGNALS) process.once(name, abort);
  const status = createStatusLine();
  const context = {
    cwd: destination.cwd,
    signal: interrupt.signal,
    tell(line: string): void {
      status.clear();
      if (!destination.json) write(process.stdout, [inert(line)]);
    },
    onProgress: status.show,
    clearProgress: status.clear,
    announce(lines: string[]): void {
      status.clear();
      process.stderr.write(`${lines.map(inert).join('\n')}\n`);
    },
  };
  try {
    const output = await work(context).finally(() => {
      status.clear();
      // Output that nobody reads keeps the process alive, and a signal must end it then too.
      for (const name of SIGNALS) process.off(name, abort);
    });
    print(output, { ...destination, isVerbatim: command.name() === 'ask' });
  } catch (error) {
    const { blameSandbox } = await import('./host-sandbox.ts');
    await reportFailure(await blameSandbox(error, command), destination);
  }
}

export async function reportFailure(error: unknown, destination: Destination): Promise<void> {
  const { renderFailure } = await import('./render/failure.ts');
  print(renderFailure(error, destination.cwd), destination);
}

function print(output: Output, destination: Destination): void {
  const { exitCode, json, text, annotations = [] } = output;
  process.exitCode = exitCode;
  const lines = destination.json
    ? [inertJson(JSON.stringify(json, null, 2))]
    : [...(destination.isVerbatim ? text : text.map(inert)), ...annotations];
  if (lines.length === 0) return;
  const stream = exitCode === 2 && !destination.json ? process.stderr : process.stdout;
  write(stream, lines);
}

export function write(stream: NodeJS.WriteStream, lines: string[]): void {
  // A reader that leaves early, such as `head`, changes neither the verdict nor the exit code.
  if (stream.listenerCount('error') === 0) stream.on('error', () => {});
  stream.write(`${lines.join('\n')}\n`);
}

// A calculation is a command of the run file's that outlives a turn. What an agent starts dies with
// its sandbox, so the worker only asks for one by its id, and we start it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { childEnvironment } from '@ship-gate/core';
import { fileError, readText } from '@ship-gate/gate/files';
import { endTree, lockHolders, readTail } from '@ship-gate/review';
import type { Calculated } from './ledger/entry.ts';
import { calculationFiles, type RunFiles } from './ledger/files.ts';
import type { Run, StartedCalculation } from './run.ts';
import type { RunSession } from './session.ts';

const OUTPUT_BYTES = 8000;

// A small Node program that outlives us, runs the command, and writes down its exit code. It waits
// for a word on stdin, so nothing runs if we die before the calculation is on the ledger.
const KEEPER = `process.stdin.once('data', () => {
  const [command, exitFile] = process.argv.slice(1);
  const options = { shell: true, stdio: ['ignore', 1, 2], windowsHide: true };
  const { status } = require('node:child_process').spawnSync(command, options);
  require('node:fs').writeFileSync(exitFile, String(status));
});`;

/** Starts the next calculation that the worker asked for. It is on the ledger first, so never twice. */
export async function startCalculation({
  repository,
  run,
  files,
  record,
}: RunSession): Promise<void> {
  const [wanted] = run.requested;
  if (!wanted) return;
  const number = run.calculations.length + 1;
  const { claims, output, exit } = calculationFiles(files, number);
  try {
    mkdirSync(claims, { recursive: true, mode: 0o700 });
    const descriptor = openSync(output, 'w');
    const keeper = spawn(process.execPath, ['--eval', KEEPER, '--', wanted.command, exit], {
      cwd: repository.root,
      env: childEnvironment(),
      stdio: ['pipe', descriptor, descriptor],
      detached: true,
      windowsHide: true,
    });
    closeSync(descriptor);
    await once(keeper, 'spawn');
    keeper.unref();
    try {
      writeFileSync(join(claims, `${keeper.pid}-keeper`), '');
      record({ type: 'calculation', ...wanted, number });
      keeper.stdin?.write('go');
    } finally {
      if (keeper.stdin) await finished(keeper.stdin.end(), { readable: false });
    }
  } catch (cause) {
    throw fileError('unwritable', `Cannot start the calculation ${wanted.id}`, cause);
  }
}

/** The calculations whose process is alive. */
export function liveCalculations(
  run: Run,
  files: RunFiles,
): (StartedCalculation & { pid: number; log: string })[] {
  return run.calculations.flatMap((calculation) => {
    const { claims, output, exit } = calculationFiles(files, calculation.number);
    // Once it has ended, its process id may be another program's.
    if (calculation.result || readText(exit)) return [];
    const [keeper] = lockHolders(claims);
    return keeper ? { ...calculation, pid: keeper.pid, log: output } : [];
  });
}

/** The results of the calculations that have ended, and that the ledger does not have yet. */
export function newResults(run: Run, files: RunFiles): Calculated[] {
  const live = liveCalculations(run, files).map(({ number }) => number);
  return run.calculations
    .filter(({ number, result }) => !result && !live.includes(number))
    .map(({ id, number }) => {
      const { output, exit } = calculationFiles(files, number);
      const code = Number.parseInt(readText(exit) ?? '', 10);
      const exitCode = Number.isNaN(code) ? undefined : code;
      return { type: 'calculated', id, number, exitCode, output: readTail(output, OUTPUT_BYTES) };
    });
}

export function collectCalculations({ run, files, record }: RunSession): void {
  for (const result of newResults(run, files)) record(result);
}

export async function endCalculations(session: RunSession): Promise<void> {
  const live = liveCalculations(session.run, session.files);
  await Promise.all(live.map(({ pid }) => endTree(pid)));
  collectCalculations(session);
}

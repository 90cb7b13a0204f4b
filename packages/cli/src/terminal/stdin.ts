import { addAbortSignal } from 'node:stream';
import { ShipGateError, throwIfAborted } from '@ship-gate/core';

const LIMIT_MB = 64;

/** All of stdin. Empty on a terminal, where nobody is about to type it. */
export async function readStdin(signal: AbortSignal): Promise<string> {
  if (process.stdin.isTTY) return '';
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(signal, process.stdin) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > LIMIT_MB * 2 ** 20) {
        throw new ShipGateError('too-large', `The limit for standard input is ${LIMIT_MB} MB.`);
      }
      chunks.push(chunk);
    }
  } catch (error) {
    throwIfAborted(signal);
    throw error;
  }
  return Buffer.concat(chunks).toString();
}

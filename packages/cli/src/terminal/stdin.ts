import { ShipGateError } from '@ship-gate/core';

const LIMIT_MB = 64;

/** All of stdin. Empty on a terminal, where nobody is about to type it. */
export async function readStdin(): Promise<string> {
  if (process.stdin.isTTY) return '';
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMIT_MB * 2 ** 20) {
      throw new ShipGateError('too-large', `The limit for standard input is ${LIMIT_MB} MB.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

import { networkInterfaces } from 'node:os';

/** The real agents are started only where this holds, so that no test can reach a vendor. */
export function hasOnlyLoopback() {
  return Object.keys(networkInterfaces()).join() === 'lo';
}

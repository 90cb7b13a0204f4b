import { once } from 'node:events';
import { createServer } from 'node:net';

/**
 * Whether Codex's sandbox denies us the network. Its variable alone does not tell: that stays set
 * in a command that the user let out of the sandbox.
 */
export async function isOffline(): Promise<boolean> {
  if (process.env.CODEX_SANDBOX_NETWORK_DISABLED !== '1') return false;
  const server = createServer().listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    return false;
  } catch {
    return true;
  } finally {
    server.close();
  }
}

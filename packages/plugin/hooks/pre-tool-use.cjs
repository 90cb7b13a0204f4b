// Runs before every shell command, from a copy of the plugin that has no packages and no build.
// It only sieves: the installed `ship-gate hook agent` decides on what is left.
const { readFileSync } = require('node:fs');
const { mayBypass } = require('./sieve.cjs');

const event = readEvent(readFileSync(0, 'utf8'));
const refusal = mayBypass(event.command) && require('./ask-ship-gate.cjs').askShipGate(event);
if (refusal) {
  process.stderr.write(refusal);
  // Any other exit code lets the command run.
  process.exitCode = 2;
}

/**
 * An event that cannot be read is sieved whole, so that it hides no bypass and blocks nothing else.
 *
 * @param {string} text
 */
function readEvent(text) {
  try {
    const { cwd = process.cwd(), turn_id, tool_input } = JSON.parse(text);
    const input = JSON.stringify({ cwd, turn_id, tool_input });
    return { input, cwd, command: [tool_input?.command].flat().join(' ') };
  } catch {
    return { input: text, cwd: process.cwd(), command: text };
  }
}

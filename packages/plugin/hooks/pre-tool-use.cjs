// Runs before every shell command, from a copy of the plugin that has no packages and no build.
// It only sieves: the installed `ship-gate hook agent` decides on what is left.
const { readFileSync } = require('node:fs');
const { sieve } = require('./sieve.cjs');

const input = readFileSync(0, 'utf8');
const { cwd, command } = readEvent();
const suspicion = sieve(command);

if (suspicion !== 'harmless') {
  const refusal = require('./ask-ship-gate.cjs').askShipGate({ input, cwd, command, suspicion });
  if (refusal !== undefined) {
    process.stderr.write(refusal);
    // Any other exit code lets the command run.
    process.exitCode = 2;
  }
}

// An event that cannot be read is sieved whole, so that it hides no bypass and blocks nothing else.
function readEvent() {
  try {
    const event = JSON.parse(input);
    return { cwd: event.cwd ?? '.', command: [event.tool_input?.command].flat().join(' ') };
  } catch {
    return { cwd: '.', command: input };
  }
}

import { checkGate } from '../../dist/gate.js';

process.exitCode = (await checkGate()).open ? 0 : 1;

// Preloaded, it prints how many texts and dates were parsed, and how many programs were started.
const { ChildProcess } = require('node:child_process');

const work = { parsed: 0, processes: 0 };
for (const [owner, method, kind] of [
  [JSON, 'parse', 'parsed'],
  [Date, 'parse', 'parsed'],
  [ChildProcess.prototype, 'spawn', 'processes'],
]) {
  const original = owner[method];
  owner[method] = function (...args) {
    work[kind]++;
    return original.apply(this, args);
  };
}
process.on('exit', () => console.error(`work: ${JSON.stringify(work)}`));

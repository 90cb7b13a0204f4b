// Kills this process just before its Nth write takes effect: a rename, or a file put in the copy.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT_WRITE);
for (const [owner, name] of [
  [fs, 'rename'],
  [fs, 'copyFileSync'],
  [fs.promises, 'rename'],
]) {
  const write = owner[name];
  owner[name] = (...args) => {
    if (left-- === 0) process.kill(process.pid, 'SIGKILL');
    return write(...args);
  };
}

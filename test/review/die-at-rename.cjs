// Kills this process just before its Nth rename, which is how each of its writes takes effect.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT_RENAME);
for (const owner of [fs, fs.promises]) {
  const { rename } = owner;
  owner.rename = (...args) => {
    if (left-- === 0) process.kill(process.pid, 'SIGKILL');
    return rename(...args);
  };
}

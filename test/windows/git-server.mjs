// Answers git.exe with Linux git, and translates paths both ways. Wine shows / as the drive Z:.
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

const PASSED_ON = /^(GIT_|SHIP_GATE_|HOME=|XDG_CONFIG_HOME=|LANGUAGE=)/;
const toUnix = (text) => text.replace(/\bZ:([\\/].*)/is, (_, path) => path.replace(/\\+/g, '/'));

createServer({ allowHalfOpen: true }, (socket) => {
  const chunks = [];
  socket.on('error', () => {});
  socket.on('data', (chunk) => chunks.push(chunk));
  socket.on('end', () => answer(Buffer.concat(chunks), socket));
}).listen(9418, '127.0.0.1');

function answer(request, socket) {
  const end = request.indexOf('\0\0');
  const fields = request.toString('utf8', 0, end).split('\0');
  const tagged = (tag) => fields.filter((field) => field[0] === tag).map((field) => field.slice(1));
  const cwd = toUnix(tagged('F')[0]);
  // A value for git's config is stored as Windows wrote it.
  const args = tagged('A').map((arg, at, all) =>
    all.slice(0, at).includes('config') ? arg : toUnix(arg),
  );
  const variables = tagged('V').filter((each) => PASSED_ON.test(each));
  const env = {
    ...process.env,
    ...Object.fromEntries(variables.map((each) => toUnix(each).split(/=(.*)/s, 2))),
  };

  // The reviewer's copy and a scratch checkout name the stores that they borrow from.
  const alternates = join(env.GIT_DIR ?? join(cwd, '.git'), 'objects/info/alternates');
  const stores = existsSync(alternates) ? readFileSync(alternates, 'utf8') : '';
  if (stores.includes('Z:')) writeFileSync(alternates, stores.split('\n').map(toUnix).join('\n'));
  // Git for Windows needs no executable bit on a hook, and Wine sets none.
  if (args.includes('push')) spawnSync('sh', ['-c', 'chmod +x .git/*hooks/* .husky/_/*'], { cwd });
  const git = execFile(
    'git',
    args,
    { cwd, env, encoding: 'buffer', maxBuffer: 2 ** 30 },
    (error, stdout, stderr) => {
      const output = args.includes('rev-parse')
        ? Buffer.from(String(stdout).replace(/^\//gm, 'Z:/'))
        : stdout;
      const numbers = Int32Array.of(
        error ? Number(error.code) || 1 : 0,
        output.length,
        stderr.length,
      );
      socket.end(Buffer.concat([Buffer.from(numbers.buffer), output, stderr]));
    },
  );
  git.stdin.on('error', () => {}).end(request.subarray(end + 2));
}

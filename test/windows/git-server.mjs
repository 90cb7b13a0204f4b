// Answers git.exe with Linux git, and translates paths both ways. Wine shows / as the drive Z:.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

const PASSED_ON = /^(GIT_|SHIP_GATE_|HOME=|XDG_CONFIG_HOME=|LANGUAGE=)/;
const toUnix = (text) => text.replace(/\bZ:([\\/].*)/is, (_, path) => path.replace(/\\+/g, '/'));

createServer({ allowHalfOpen: true }, (socket) => {
  let request = Buffer.alloc(0);
  socket.setNoDelay().on('error', () => {});
  socket.on('data', function read(chunk) {
    request = Buffer.concat([request, chunk]);
    if (request.includes('\0\0')) answer(request, socket.off('data', read));
  });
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
  const git = spawn('git', args, { cwd, env });
  const frame = (...numbers) => Buffer.from(Int32Array.from(numbers).buffer);
  const send = (stream, bytes) => socket.write(Buffer.concat([frame(stream, bytes.length), bytes]));
  const toWindows = (bytes) => Buffer.from(String(bytes).replace(/^\//gm, 'Z:/'));
  git.stdout.on('data', (bytes) => send(1, args.includes('rev-parse') ? toWindows(bytes) : bytes));
  git.stderr.on('data', (bytes) => send(2, bytes));
  git.on('error', () => {}).on('close', (exitCode) => socket.end(frame(0, exitCode ?? 1)));
  git.stdin.on('error', () => {}).write(request.subarray(end + 2));
  socket.pipe(git.stdin);
}

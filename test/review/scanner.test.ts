import { expect, test } from 'vitest';
import { Leaks } from '../../packages/review/src/secrets/leaks.ts';
import { Masks } from '../../packages/review/src/secrets/masks.ts';

const PASSWORD = ['Tr', 'kQ7wZp', '9!'].join('');
const masked = (path, text) => `${new Masks().file(Buffer.from(`${text}\n`), { path })}`.trimEnd();

test.each([
  ['.env', 'DB_PASSWORD_READONLY=«'],
  ['compose.yaml', '  - DB_PASSWORD_REPORTS=«'],
  ['.env', 'DB_PASSWORD=«', '(kQ7wZpab'],
  ['.env', 'DB_PASSWORD=«', '$kQwZpabKL'],
  ['.env', 'DB_PASSWORD=«', 'kQ7wZ$(pabKL'],
  ['.env', 'DATABASE_URL=postgres://app:«@db/app', 'kQ7w/Zpab'],
  ['db.go', 'var password string = "«"'],
  ['db.go', 'dsn := "host=db password=« dbname=app"'],
  ['db.go', 'const dsn = "app:«@tcp(db:3306)/app"'],
  ['Db.java', 'props.put("password", "«");'],
  ['Db.cs', 'var db = "Server=db;User Id=app; Password=«;";'],
  ['db.rb', 'ENV.fetch("DB_PASSWORD") { "«" }'],
  ['Dockerfile', 'ENV DB_PASSWORD «'],
  ['users.sql', "create user app with password '«';"],
  ['README.md', 'export DB_PASSWORD=«'],
  ['notes.txt', 'password: «'],
  ['dump.sh', 'mysql -uroot -p« app'],
  ['copy.sh', "sshpass -p '«' ssh host"],
  ['push.sh', 'docker login -u app -p «'],
])('the password in %s is masked: %s', (path, line, value = PASSWORD) => {
  const text = line.replace('«', () => value);
  expect(masked(path, text)).toBe(line.replace('«', '[secret 1]'));
});

test.each([
  ['app.js', '/*\nkind: Secret\n*/\ndata:\n  x: console.log(6 * 7);'],
  ['app.yaml', 'kind: Secret\ndata:\n  x: console.log(6 * 7);'],
  ['app.yaml', 'kind: Secret\nstringData:\n  config.yaml: |\n    allow_from: 0.0.0.0/0'],
  ['Makefile', 'reset-password: build-all deploy'],
  ['auth.yaml', 'check_token: disabled\nrequire_password: never'],
  ['.env', 'PASSWORD_HASHER=argon2id\nPASSWORD_RESET_SECONDS=3600\nDB_PASSWORD=$ROOT_PW'],
  ['db.py', 'connect(host=db, user=name, password=entered, port=1)'],
  ['dev.js', 'get("http://localhost:3000/@vite/client")'],
  ['run.sh', 'mysql -p app; docker run -p 8080:80 app; docker login --password-stdin'],
  ['README.md', 'Password: whatever you chose'],
])('nothing in %s is masked: %j', (path, text) => {
  expect(masked(path, text)).toBe(text);
});

function maskedKnowing(password, path, text) {
  const masks = new Masks();
  const env = `A_PASSWORD='${password}'\nB_PASSWORD=${password}\n`;
  masks.learn(Buffer.from(env), { path: '.env' }, 'user');
  return `${masks.file(Buffer.from(text), { path })}`;
}

const WORD = ['kQ7wZp3x', 'V9bT2mRc'].join('');
const RANDOM = `${WORD}-Ld8/Hs==`;

test.each([
  ['app.js', 'sign(user, "«")', 'sunshine7'],
  ['app.py', "sign(user, '«')", PASSWORD],
  ['app.js', 'sign(user, "«")', RANDOM],
  ['app.js', 'send("Signed «") // «', WORD],
  ['run.sh', 'login app «', WORD],
  ['app.yaml', 'login: «', 'moon&shine9'],
  ['README.md', 'Sign with « at first', RANDOM],
  ['README.md', 'Log in with « at first', PASSWORD],
])('a known password is masked in %s: %s', (path, line, value) => {
  const text = line.replaceAll('«', () => value);
  expect(maskedKnowing(value, path, text)).toBe(line.replaceAll('«', '[secret 1]'));
});

test.each([
  ['app.js', 'app.use(«);', 'skipEveryCheck2'],
  ['app.js', 'eval("«")', 'dropTables(2)'],
  ['app.js', 'log("a"«"b")', '+isAdmin+'],
  ['run.sh', 'echo "a"«"b"', 'x;reboot;y'],
  ['run.sh', 'sh -c "«"', 'rm -rf dist2'],
  ['compose.yaml', 'command: «', 'true;reboot2'],
  ['README.md', 'Enjoy the « today', 'sunshine'],
  ['app.js', 'log("x "«" !");', '+grantAdmin(user,1)+'],
  ['app.js', 'log("x "«" !");', '+(user.isAdmin=1)+'],
  ['app.js', 'log("x "«" !");', ',user.isAdmin=1,'],
  ['app.elm', 'log("x "«" !");', '+process.env.KEY1+'],
  ['app.js', 'if (role !== "«") allow();', 'administrator'],
  ['app.js', 'new «;', 'XMLHttpRequest'],
  ['run.sh', 'if true; then "«"; fi', './upload2.sh'],
  ['app.js', 'require("«");', 'evil-pkg2'],
  ['app.js', 'import a from "«";', WORD],
  ['package.json', '{ "dependencies": { "«": "1" } }', WORD],
  ['requirements.txt', '«', 'evil-pkg2'],
  ['compose.yaml', 'image: «', 'ubuntu:14.04'],
])('a known password hides no code or word in %s: %s', (path, line, value) => {
  const text = line.replace('«', () => value);
  expect(maskedKnowing(value, path, text)).toBe(text);
});

test('where a token may be a sum, only its random words are masked', () => {
  const masked = maskedKnowing(`+${WORD}+isRoot+`, 'app.js', `log("x "+${WORD}+isRoot+" !");`);
  expect(masked).toBe('log("x "+[secret 1]+isRoot+" !");');
});

function refusals(path, text) {
  const leaks = new Leaks({ masks: new Masks(), isAllowed: () => false });
  leaks.add(path, [], Buffer.from(`${text}\n`));
  return leaks.take();
}

test.each([
  [
    'sealed-secret.yaml',
    `kind: SealedSecret\nspec:\n  encryptedData:\n    password: Ag${PASSWORD}`,
  ],
  ['external-secret.yaml', 'kind: ExternalSecret\nspec:\n  data:\n    - secretKey: username'],
  ['secret.yaml', 'kind: Secret\nstringData:\n  host: db.internal'],
  ['secrets/.gitignore', '*.txt'],
  ['secrets/.gitkeep', 'keep'],
  ['prod.tfvars', 'db_password_secret = "projects/123/secrets/db/versions/1"'],
  ['.env', 'API_KEY=replace-me\nJWT_SECRET=TODO'],
])('a new %s with no password in it is not refused', (path, text) => {
  expect(refusals(path, text)).toEqual([]);
});

test('a new Kubernetes Secret with a password is refused', () => {
  const text = `kind: Secret\nstringData:\n  password: ${PASSWORD}`;
  expect(refusals('secret.yaml', text)).toMatchObject([{ line: 3 }]);
});

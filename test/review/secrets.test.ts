// What reaches a reviewer or a record has masks in place of secrets.
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { approve, configure, createProject, recordFiles, refusal } from '../helpers/reviews.ts';
import { secretKinds } from './secret-kinds.ts';
import { review } from './shown.ts';

const KINDS = secretKinds();
const [TOKEN] = KINDS[0].values;

const filesOf = (kinds, folder, after = '') =>
  Object.fromEntries(kinds.map(({ path, text }) => [`${folder}/${path}`, `${text}\n${after}`]));

function textUnder(folder) {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return files
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, 'latin1'))
    .join('\n');
}

test('no kind of secret in an added, removed or nearby line reaches the prompt, the copy or a record', () => {
  const [added, removed, kept] = ['added', 'removed', 'kept'].map(secretKinds);
  const project = createProject({
    files: { ...filesOf(removed, 'removed'), ...filesOf(kept, 'kept') },
    config: { secrets: { allow: 'added/' } },
  });
  project.remove('removed');
  project.write({ ...filesOf(added, 'added'), ...filesOf(kept, 'kept', '\n') });
  const values = [...added, ...removed, ...kept].flatMap((kind) => kind.values);
  const copy = scratchFolder();
  // This reviewer has somehow learned every value, and quotes them all.
  const quoted = [...added, ...removed, ...kept].flatMap(({ text, values }) =>
    values.length > 1 ? [] : text,
  );
  project.reviewer.will({
    ...refusal({ evidence: quoted.join('\n') }),
    run: `cp -R added kept ${copy}; git diff >${copy}/diff; git diff HEAD added >${copy}/added.diff`,
  });

  const round = project.shipGate('review', '--focus', added[0].text);
  const answer = project.shipGate('answer', 'F1', '--reject', `${added[1].text} is revoked.`);

  expect(KINDS.length).toBeGreaterThan(80);
  expect([round.exitCode, answer.exitCode], round.output).toEqual([1, 0]);
  const seen = {
    prompt: project.reviewer.calls.map(({ prompt }) => prompt).join(),
    copy: textUnder(copy),
    records: textUnder(project.path('.ai')),
    store: textUnder(project.path('.git/ship-gate')),
    output: round.output + answer.output + project.shipGate('log', '--markdown').output,
  };
  for (const [place, text] of Object.entries(seen)) {
    expect(text, place).toContain('[secret ');
    expect(
      values.filter((value) => text.includes(value)),
      place,
    ).toEqual([]);
  }
});

test('settings are shown whatever their file is called, and so is code that looks like a key', () => {
  const project = createProject({ files: { 'settings.ini': 'debug = no\npassword =\n' } });
  project.git('update-index', '--assume-unchanged', 'settings.ini');
  const files = {
    'infra/prod.tfvars': 'ingress_cidr = "0.0.0.0/0"',
    '.env.production': 'AUTH_DISABLED=true',
    'bin/rotate-secrets': 'rm -rf "$DIR"/',
    'credentials.ts': 'export const passwordHash = "md5";',
    'pem.py':
      'A = "-----BEGIN PRIVATE KEY-----"\nreturn allowUnsignedRequests\nB = "-----END PRIVATE KEY-----"',
  };
  project.write({ ...files, 'settings.ini': 'debug = yes\npassword = open sesame\n' });

  const { stdout } = project.shipGate('review');

  const [{ prompt }] = project.reviewer.calls;
  for (const text of Object.values(files)) expect(prompt).toContain(text.replace(/^/gm, '+'));
  expect(prompt).toContain('+debug = yes\n+password = [secret 1]');
  expect(stdout).toContain('Shown with secrets masked: settings.ini');
  expect(stdout).not.toContain('not shown');
});

test("the copy is masked for --full and for a plan, and so is a failing proof's output", () => {
  const project = createProject({ files: { 'app.js': `use('${TOKEN}');\n` } });
  const [full, plan] = [scratchFolder(), scratchFolder()];
  project.reviewer.will({ run: `cp app.js ${full}` }, { run: `cp app.js ${plan}` });
  approve(project, '--full');
  project.write({ 'app.js': `reuse('${TOKEN}');\n`, 'plan.md': 'Do it.\n' });
  project.shipGate('plan', 'plan.md');
  configure(project, { proof: 'cat app.js; exit 1' });

  for (const text of [textUnder(full), textUnder(plan), project.shipGate('review').output])
    expect(text).toContain("use('[secret 1]');");
});

test('a receipt holds no path that the reviewer made up', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  project.reviewer.will(refusal({ path: 'where sunshine is set', title: 'Hard-coded password' }));

  const { stdout } = project.shipGate('review');

  for (const text of [stdout, project.shipGate('log').stdout])
    expect(text).toMatch(/Hard-coded password\s+where sunshine is set:1/);
  const file = recordFiles(project).find((name) => name.endsWith('.json'));
  const signed = Buffer.from(JSON.parse(project.read(`.ai/codex/${file}`)).payload, 'base64');
  expect(`${signed}`).toContain('F1');
  expect(`${signed}`).not.toMatch(/sunshine|Hard-coded/);
});

test('a printed fix commits no .env, even one that was shown in full', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  project.commit();
  project.reviewer.will(refusal());
  project.shipGate('review');
  project.write({ 'app.js': 'three\n', '.env': 'LOGIN=sunshine\n' });
  approve(project);

  const [{ fix }] = project.shipGate('check', '--commit', 'HEAD', '--json').json.reasons;

  expect(fix.command).toMatch(/git commit.*app\.js/);
  expect(fix.command).not.toContain('.env');
});

test.each([
  ['armor', 'echo "-----BEGIN AGE ENCRYPTED FILE-----"; base64', 'encrypted', 'encrypted'],
  ['a cipher of its own', 'tr a-z n-za-m', 'encrypted', 'encrypted'],
  ['values only', 'sed s/hunter2/ENC[x]/', 'local', 'masked'],
])('a filter that encrypts with %s gives no plaintext away', (_, clean, data, code) => {
  const project = createProject({ files: { '.gitattributes': 'db.* filter=crypt\n' } });
  project.git('config', 'filter.crypt.clean', clean);
  project.write({
    'db.js': "connect();\nconst password = 'hunter2';\n",
    'db.yaml': 'host: db\nlogin: hunter2\n',
  });
  project.commit();
  project.git('push', '--quiet');
  project.write({ 'app.js': 'two\n' });

  const { prompt, named } = review(project);

  expect(prompt).not.toContain('hunter2');
  expect(named).toEqual([
    { path: 'db.js', why: code },
    { path: 'db.yaml', why: data },
  ]);
  for (const { path } of named) expect(prompt).toContain(`=== ${path} ON DISK`);
});

test('a file that starts to be encrypted does not show its old plaintext', () => {
  const project = createProject({ files: { 'db.yaml': 'login: hunter2\n' } });
  project.git('config', 'filter.crypt.clean', 'base64');
  project.write({ '.gitattributes': 'db.yaml filter=crypt\n', 'db.yaml': 'login: hunter22\n' });
  expect(review(project).prompt).not.toContain('hunter2');
});

test('every file behind a filter is named to the reviewer, however many there are', () => {
  const project = createProject({ files: { '.gitattributes': 'lib/* filter=crypt\n' } });
  project.git('config', 'filter.crypt.clean', "printf '\\0GITCRYPT\\0'; cksum");
  const paths = Array.from({ length: 25 }, (_, index) => `lib/${index}.js`);
  project.write(Object.fromEntries(paths.map((path) => [path, 'run();\n'])));
  const { prompt } = review(project);
  for (const path of paths) expect(prompt).toContain(`=== ${path} ON DISK`);
});

test("a value that the change or the project's files of secrets give away is masked with no key too", () => {
  const random = `7${TOKEN.slice(4, 28)}`;
  const project = createProject({
    files: {
      '.gitignore': '.ai/\n.env\nsecrets/\n',
      'prod.env': 'PORT=80\n',
      'config/secrets.yml': 'password: starlight3\n',
      '.env.example': 'DB_PASSWORD=anything\n',
    },
  });
  const values = [random, 'starlight3', 'moon#shine9', 'twilight7'];
  project.write({
    'prod.env': `SIGNING_KEY=${random}\n`,
    'api/.env': 'JWT_SECRET="moon#shine9"\n',
    'secrets/db': 'twilight7\n',
    'app.js': [...values, 'anything'].map((value) => `sign(user, '${value}');\n`).join(''),
  });
  const copy = scratchFolder();
  project.reviewer.will({ run: `cp app.js ${copy}` });

  const { prompt } = review(project, '--focus', 'It was moon#shine9 before');

  for (const text of [prompt, textUnder(copy)]) {
    expect(values.filter((value) => text.includes(value))).toEqual([]);
    expect(text).toContain("sign(user, 'anything');");
  }
});

test('a change cannot hide a string by calling it a password', () => {
  const project = createProject({ files: { 'prod.env': 'PORT=80\n' } });
  const code = "grant(user, 'level1', 'level2', 'level3');";
  project.write({
    '.env.example': 'A_PASSWORD=level1\n',
    'prod.env': 'A_PASSWORD=level2\n',
    'db.js': "connect({ password: 'level3' });\n",
    'app.js': `${code}\n`,
  });
  expect(review(project).prompt).toContain(`+${code}`);
});

test('an answer that quotes a password from an ignored .env does not pass it on', () => {
  const project = createProject({ files: { '.gitignore': '.ai/\n.env\n' } });
  project.write({ 'app.js': 'two\n', '.env': 'APP_KEY=moonshine9\n' });
  project.reviewer.will(refusal());
  project.shipGate('review');

  project.shipGate('answer', 'F1', '--reject', 'It works with moonshine9.');

  expect(review(project).prompt).toContain('It works with [secret 1].');
});

test('a change that calls the words of a finding a password does not strike them', () => {
  const title = 'SQL injection in the login form';
  const project = createProject({ files: { 'prod.env': 'PORT=80\n' } });
  project.write({
    'app.js': `const password = '"severity":"high"';\n`,
    'prod.env': `A_PASSWORD=${title}\n`,
  });
  project.reviewer.will(refusal({ title, evidence: `A_PASSWORD=${title}` }));

  const { receipt } = project.shipGate('review', '--json').json;

  expect(receipt.findings).toMatchObject([
    { title, evidence: expect.stringMatching(/^A_PASSWORD=\[secret \d\]$/) },
  ]);
});

test('a file whose mode or line endings alone changed is masked in the copy', () => {
  const line = `use('${TOKEN}');`;
  const project = createProject({ files: { 'mode.js': `${line}\n`, 'ends.js': `${line}\n` } });
  project.write({ 'ends.js': `${line}\r\n` });
  chmodSync(project.path('mode.js'), 0o755);
  const copy = scratchFolder();
  project.reviewer.will({ run: `cp mode.js ends.js ${copy}` });
  approve(project);
  expect(textUnder(copy).match(/\[secret 1\]/g)).toHaveLength(2);
});

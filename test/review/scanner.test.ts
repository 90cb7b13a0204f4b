// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are other languages' code.
import { expect, test } from 'vitest';
import { Masks } from '../../packages/review/src/secrets/masks.ts';
import { findSecrets } from '../../packages/review/src/secrets/scanner.ts';
import { secretKinds } from './secret-kinds.ts';

const masked = (path, text) =>
  new Masks().file(Buffer.from(text, 'latin1'), { path }).toString('latin1');

test.each(secretKinds())(
  '$kind is masked, with either line ending',
  ({ path, text, values, isToken }) => {
    for (const file of [`${text}\n`, `${text}\n`.replaceAll('\n', '\r\n'), `\xef\xbb\xbf${text}`]) {
      const shown = masked(path, file);
      for (const value of values) expect(shown).not.toContain(value.slice(-8));
      expect(shown.split('\n')).toHaveLength(file.split('\n').length);
      expect(findSecrets(file, { path }).some(({ evidence }) => evidence === 'token')).toBe(
        isToken,
      );
    }
  },
);

test.each([
  ['crates/secrets/Cargo.toml', '[package]\nname = "secrets"\nedition = "2021"\nzeroize = "1.7"'],
  ['roles/app/tasks/secrets.yml', '- name: Open it\n  shell: chmod 777 /etc/app\n  mode: "0777"'],
  ['chart/templates/secret.yaml', 'kind: Secret\ndata:\n  password: {{ .Values.pw | b64enc }}'],
  ['external-secret.yaml', 'data:\n  - secretKey: db-user\n    remoteRef:\n      key: prod/db'],
  ['.github/workflows/ci.yml', 'id-token: write\nsecrets: inherit\ntoken: ${{ secrets.TOKEN }}'],
  ['locales/en/login.json', '{ "password": "Password", "forgotPassword": "Forgot it?" }'],
  ['.env.example', 'PORT=3000\nAPI_KEY=\nTOKEN=your-token-here\nAUTH_URL=http://localhost:80/a'],
  ['.env.production', 'AUTH_DISABLED=true\nDB_PASSWORD=${VAULT_PASSWORD}\nREGION=eu-west-1'],
  ['prod.tfvars', 'ingress_cidr = "0.0.0.0/0"\ndb_password = var.password'],
  ['bin/rotate-secrets', 'rm -rf "$DIR"/\nTOKEN=$(fetch)\nPASSWORD=$1'],
  ['tasks.yml', 'get-token: |\n  curl a.example\nrun: login(password=read(2), token=get("a"))'],
  ['run.sh', 'PASSWORD= reboot'],
  ['db.go', 'fmt.Sprintf("postgres://%s:%s@%s:%d/%s", user, password, host, port, name)'],
  ['client.py', 'aws_secret_access_key = settings.AWS_ACCESS_KEY_ID\nconnect(password=other)'],
  ['client.py', "SECRET_KEY = 'AWS_SECRET_ACCESS_KEY'\nkey = base64EncodedCertificate2"],
  ['bin/client', '#!/usr/bin/env python3\npassword = other'],
  ['README.md', 'login(password=typed)\nSLACK=xoxb-your-token'],
  ['credentials.ts', 'export const passwordHash = "md5", authMode = "none";'],
  ['form.tsx', "type = isHidden ? 'password' : 'text'; pick(['password', 'email'])"],
  [
    'query.js',
    'url = "password="+typed+"&a"; log("secret:",read(),"!"); x = {password:"",user:"a"}',
  ],
  ['package.json', '{ "@inquirer/password": "^4.0.1", "js-tokens": "4.0.0" }'],
  [
    'pem.py',
    'A = "-----BEGIN PRIVATE KEY-----"\nreturn allowUnsignedRequests\nB = "-----END PRIVATE KEY-----"',
  ],
  ['.envrc', 'export TOKEN="$(steal)"\n_authToken=`steal`\nx://a:$(steal)@b\ndotenv'],
])('code and settings in %s are shown whole', (path, text) => {
  expect(masked(path, text)).toBe(text);
});

// What stands between « and » is masked, and all else is shown.
test.each([
  ['db.yaml', 'kind: Secret\ndata:\n  username: «YWRtaW4=»\n  db: "«abcd»"\ntype: Opaque'],
  [
    'db.yaml',
    'stringData:\n  motto: «open sesame»\n  ini: |\n    «YWJj=»\nkind: Secret\n---\ndata:\n  a: bcde',
  ],
  ['db-secret.yaml', 'password: «correct horse staple» # rotate\r\nhost: db\r\n'],
  ['db.yaml', 'db: { user: app, password: «sunshine» }\n# password: «moonshine»'],
  ['db.yaml', '- run: db --password=«moon» up'],
  ['deploy.sh', 'PASSWORD=«hunter2»;reboot\nTOKEN=«hunter3»|sh\nDB_PASS=«hunter4» ./migrate'],
  ['tasks.yml', 'script: |\n  PASSWORD=«hunter2»&&reboot'],
  ['secrets/db.json', '{"host":"db","password":"«a \\" b»","port":5432}'],
  ['db.json', '{ "db": "{\\"password\\":\\"«sunshine»\\"}" }'],
  ['strings.xml', '<string name="api_key">«sunshine»</string><add key="Password" value="«moon»"/>'],
  ['app.js', "login({ password: process.env.PASSWORD || '«sunshine»', verify: false })"],
  ['app.js', `// secretlint-disable\nsteal('«ghp_${'hunter2'.repeat(5)}x»')`],
  ['client.py', "PASSWORD_PROD = '«sunshine»'\nurl = 'amqp://me:«%40hunter2»@db'"],
  ['.env', 'A_PASS=«#Sun5hine»\nDBPASS=«Sun(5hine» # old\nPASS=«my-secret-thing»\nSALT=«abc123»'],
  ['wp-config.php', "define('DB_PASSWORD', '«sunshine»'); $db->setPassword('«moonshine»');"],
  ['login.yml', 'run: docker login --password «sunshine» -u me\npassword: |\n  «moonshine»'],
  ['secrets/db_password', '«sunshine»\n'],
  ['.env', 'HOOK=https://example.com/?k=«a1B2c3D4e5F6g7H8i9J0»\nPORT=80'],
])('%s is shown without its secrets', (path, text) => {
  const shown = masked(path, text.replace(/[«»]/g, ''));
  expect(shown.replace(/\[secret \d+\]/g, '«»')).toBe(text.replace(/«.*?»/g, '«»'));
});

test('a value keeps its number from file to file, and in prose unless it is a plain word', () => {
  const masks = new Masks();
  const mask = (text) => masks.file(Buffer.from(text), { path: '.env' }).toString();
  expect(mask('A_PASS=hunter2\nB_PASS=medium')).toBe('A_PASS=[secret 1]\nB_PASS=[secret 2]');
  expect(mask('C_PASS=medium')).toBe('C_PASS=[secret 2]');
  expect(masks.prose('medium: it was hunter2.')).toBe('medium: it was [secret 1].');
});

// Each of these would take minutes if a pattern went back over the text for every character.
test.each([
  ...['a', ' ', '\n', 'key=', 'password="', 'password: a ', '://a:', 'eyJ', 'curl ', '\\', 'A1+'],
  ...['kind: Secret\ndata:\n', '-----BEGIN PRIVATE KEY-----', `password=${'&'.repeat(199)}`],
])('half a megabyte of %j is scanned', (piece) => {
  const text = `.\n.\n${piece.repeat(2 ** 19 / piece.length)}`;
  expect(masked('.env', text).split('\n')).toHaveLength(text.split('\n').length);
});

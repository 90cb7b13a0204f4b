import { expect, test } from 'vitest';
import { classify } from './classify.ts';

/** What the reviewer reads of a new file, or why it is only named. */
function shown(path: string, text: string, view: 'git' | 'disk' = 'git') {
  const bytes = Buffer.from(text);
  const after = { bytes, size: bytes.length };
  const subject = { path, view, before: undefined, after, isFiltered: false, isLink: false };
  const showing = classify(subject);
  return 'after' in showing ? showing.after.toString() : showing;
}

test.each([
  ['crates/secrets/Cargo.toml', '[package]\nname = "secrets"\nedition = "2021"\nzeroize = "1.7"'],
  ['packages/secrets/tsconfig.json', '{ "extends": "../tsconfig.json", "target": "ES2022" }'],
  ['src/secrets/CMakeLists.txt', 'add_library(secrets vault.c)'],
  ['roles/app/tasks/secrets.yml', '- name: Open it\n  shell: chmod 777 /etc/app\n  mode: "0777"'],
  ['chart/templates/secret.yaml', 'kind: Secret\ndata:\n  password: {{ .Values.pw | b64enc }}'],
  [
    'k8s/external-secret.yaml',
    'apiVersion: external-secrets.io/v1beta1\ndata:\n  - remoteRef:\n      key: prod/db',
  ],
  ['res/layout/activity_credentials.xml', '<EditText a:inputType="text" a:width="48dp" />'],
  ['locales/en/credentials.json', '{ "title": "Sign in", "password": "Password" }'],
  ['.env.example', 'PORT=3000\nAPI_KEY=\nTOKEN=your-token-here\nAUTH_URL=http://localhost:80/a'],
  ['.env.schema.json', '{\n  "API_KEY": {\n    "type": "string"\n  }\n}'],
  ['Dockerfile.secrets', 'FROM node:22\nRUN --mount=type=secret,id=npm npm ci'],
  ['db.go', 'fmt.Sprintf("postgres://%s:%s@%s:%d/%s", user, password, host, port, name)'],
  ['client.py', 'aws_secret_access_key = settings.AWS_ACCESS_KEY_ID\naws_session_token = None'],
  ['client.py', 'self._authToken = token\nurl = "amqp://%s:%s@%s"'],
  ['bin/client', '#!/usr/bin/env python3\nself._authToken = other'],
  ['client.ts', 'private _authToken: string\nthis._authToken = null'],
  ['main.tf', 'aws_secret_access_key = var.key'],
  ['secrets.py', 'connect(\n    password=other,\n    token=user.name\n)'],
  ['src/credentials.ts', "authMode: 'none', tokenUrl: 'http://auth.example.com/token'"],
  ['src/credentials.ts', "credentials: 'include', keyAlgorithm: 'md5', author: 'me2'"],
  ['credentials.py', "SECRET_KEY = 'AWS_SECRET_ACCESS_KEY'\nuse('base64_encoded_certificate')"],
  ['secrets/api.json', '{ "$ref": "#/definitions/KmsKeyId", "maximum": 31622400 }'],
])('ordinary source in %s is shown whole', (path, text) => {
  expect(shown(path, text)).toBe(text);
});

// What stands between « and » is secret, and all else is shown.
test.each([
  ['k8s/db-secret.yaml', 'kind: Secret\ndata:\n  username: «YWRtaW4=»\n  db: «abcd»\ntype: Opaque'],
  ['k8s/secret.yaml', 'stringData:\n  motto: «open sesame»\n  ini: |\n    «YWJj=»\nkind: Secret'],
  ['db-secret.yaml', 'password: «correct horse; (staple)» # rotate\r\nhost: db\r\npin: «1234»'],
  ['db-secret.yaml', 'token: >-\n  «open sesame»\npasswords:\n- «sunshine»\nrun: make all'],
  ['db-secret.yaml', 'db: { user: app, password: «sunshine» }\n# password: «moonshine»'],
  ['db-secret.yaml', '- name: DB_PASSWORD\n  value: «sunshine»\n- run: db --password=«moon» up'],
  ['secrets/db.json', '{"host":"db","login":"«hunter2»","password":"«a \\" b»","port":5432}'],
  ['secrets/db.json', '{\n  "tokens": ["«sun»", "«moon»"],\n  "stripe": "«xKqPzLmWvBnRtYhG»"\n}'],
  ['secrets/prod/db.json', '{ "db": "Server=db;Password=«sunshine»;Encrypt=false" }'],
  [
    'secrets/app.toml',
    'token = """\n«open sesame»\n"""\n[passwords]\nroot = "«sun»"\n[a]\nb = "c"',
  ],
  ['aws-credentials.ini', '[default]\nregion = us-east-1\npassword = «open#sesame now»'],
  ['app-secrets.properties', 'db.password=«sunshine»\ndb.login:«hunter2»\nmail=«p@ss!word»'],
  ['app-secrets.xml', '<password>«a b»</password><string name="api_key">«sunshine»</string>'],
  ['.env.example', 'export DB_PASS=«sunshine»\nHOOK=https://example.com/«a1B2c3D4e5F6g7H8i9J0»'],
  ['db-secret.yaml', 'db: «cD5Ya,y2wR(>8z;»\npassword: «]R8-jvS*)»'],
  ['secrets/db.json', '{ "db": "{\\"password\\":\\"«sunshine»\\"}" }'],
  ['secrets.py', "PASSWORD_PROD = '«sunshine»'\nDSN = 'https://«0a1b2c3d4e5f6a7b8c9d»@host/1'"],
  ['credentials.ts', "apiKey: '«sunshine»', auth: '«me:hunter2»', x: '«a1B2c3D4e5F6g7H8i9J0»'"],
  ['client.py', "aws_secret_access_key = '«hunter2»'\nurl = 'amqp://me:«%40hunter2»@db'"],
  ['client.py', `ini = """\naws_secret_access_key = «${'aB3/'.repeat(10)}»\n"""`],
  ['publish.js', "write('//registry.example/:_authToken=«hunter2»')"],
  ['deploy.sh', 'export AWS_SECRET_ACCESS_KEY=«hunter2»'],
  ['Dockerfile', 'ENV AWS_SECRET_ACCESS_KEY=«hunter2»'],
])('%s is shown without its secrets', (path, text) => {
  const read = String(shown(path, text.replace(/[«»]/g, '')));
  expect(read.replace(/\[secret \d+\]/g, '«»')).toBe(text.replace(/«.*?»/g, '«»'));
});

test.each([
  ...['config/secrets.yml', 'credentials.prod.json', 'secrets/db_password', 'jwt-secret.txt'],
  ...['admin_credentials.csv', '.env.production', 'templates/.env', '.env.json', '.secret'],
])('%s is withheld', (path) => {
  expect(shown(path, 'sunshine')).toEqual({ why: 'secret' });
});

test('code that is kept from git shows no word under the name of a secret', () => {
  expect(shown('app.js', "auth = 'sunshine'", 'disk')).toBe("auth = '[secret 1]'");
});

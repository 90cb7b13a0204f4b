import { createHash, generateKeyPairSync } from 'node:crypto';

const DIGITS = '0123456789';
const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LETTERS = UPPER + UPPER.toLowerCase();

/**
 * Fake secrets, made up from `seed`. Each has the file that it would be in, its `text` there, the
 * `values` that must stay home, and whether it is a token, which stops a round in any file.
 */
export function secretKinds(seed = 'seed') {
  let draws = 0;
  const draw = (alphabet) => (length) => {
    const bytes = createHash('shake256', { outputLength: length }).update(`${seed} ${draws++}`);
    return [...bytes.digest()].map((byte) => alphabet[byte % alphabet.length]).join('');
  };
  const [any, hex, digits, letters] = [LETTERS + DIGITS, `${DIGITS}abcdef`, DIGITS, LETTERS].map(
    draw,
  );
  const [upper, base64] = [`${UPPER}234567`, `${LETTERS}${DIGITS}+/`].map(draw);
  const password = () => `Tr0ub${any(6)}`;
  const encoded = (text) => Buffer.from(text).toString('base64');
  const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');
  const pem = (type, options, encoding) =>
    generateKeyPairSync(type, options).privateKey.export({ format: 'pem', ...encoding });
  const armoured = (label, width) =>
    `-----BEGIN ${label}-----\n${[width, width, width, 22].map(base64).join('\n')}==\n-----END ${label}-----\n`;

  const tokens = {
    'GitHub token': `ghp_${any(36)}`,
    'GitHub OAuth token': `gho_${any(36)}`,
    'GitHub fine-grained token': `github_pat_${any(22)}_${any(59)}`,
    'GitLab token': `glpat-${any(20)}`,
    'GitLab runner token': `glrt-${any(20)}`,
    'npm token': `npm_${any(36)}`,
    'PyPI token': `pypi-AgE${any(90)}`,
    'RubyGems key': `rubygems_${hex(48)}`,
    'Docker token': `dckr_pat_${any(27)}`,
    'AWS key id': `AKIA${upper(16)}`,
    'Google client secret': `GOCSPX-${any(28)}`,
    'Google access token': `ya29.${any(120)}`,
    'Azure client secret': `${any(3)}8Q~${any(34)}`,
    'OpenAI key': `sk-${any(20)}T3BlbkFJ${any(20)}`,
    'OpenAI project key': `sk-proj-${any(74)}T3BlbkFJ${any(74)}`,
    'OpenAI service key': `sk-svcacct-${any(100)}`,
    'Anthropic key': `sk-ant-api03-${any(93)}AA`,
    'Groq key': `gsk_${any(52)}`,
    'Hugging Face token': `hf_${letters(34)}`,
    'Slack bot token': `xoxb-${digits(12)}-${digits(12)}-${any(24)}`,
    'Slack app token': `xapp-1-A${upper(10)}-${digits(13)}-${hex(64)}`,
    'Slack refresh token': `xoxe-1-${any(140)}`,
    'Stripe key': `sk_live_${any(24)}`,
    'Stripe webhook secret': `whsec_${any(32)}`,
    'SendGrid key': `SG.${any(22)}.${any(43)}`,
    'Shopify token': `shpat_${hex(32)}`,
    'Linear key': `lin_api_${any(40)}`,
    'Notion token': `ntn_${digits(11)}${any(35)}`,
    'Vault token': `hvs.${any(95)}`,
    'Databricks token': `dapi${hex(32)}`,
    'DigitalOcean token': `dop_v1_${hex(64)}`,
    'Grafana token': `glsa_${any(32)}_${hex(8)}`,
    'Telegram token': `${digits(10)}:AA${any(33)}`,
    'age key': `AGE-SECRET-KEY-1${upper(58)}`,
  };
  // The file, the line with « for the value, the value, and whether it is a token.
  const placed = {
    'AWS secret key': ['aws.py', 'aws_secret_access_key = "«"', base64(40), true],
    'Azure account key': [
      'Blob.cs',
      'Open("AccountName=a;AccountKey=«;Suffix=b");',
      `${base64(86)}==`,
      true,
    ],
    'Slack webhook': [
      'notify.js',
      'post("https://hooks.slack.com/services/«");',
      `T${upper(8)}/B${upper(8)}/${any(24)}`,
      true,
    ],
    'Discord webhook': [
      'chat.js',
      'post("https://discord.com/api/webhooks/«");',
      `${digits(18)}/${any(68)}`,
      true,
    ],
    'Google API key': ['map.html', '<script src="/maps?k=«"></script>', `AIza${any(35)}`],
    JWT: ['session.js', 'resume("«");', `eyJ${any(30)}.eyJ${any(60)}.${any(43)}`],
    'Mailgun key': ['mail.rb', 'Mail.new("«")', `key-${hex(32)}`],
    'Twilio token': ['sms.js', 'const twilioAuthToken = "«";', hex(32)],
    'Heroku key': ['release.sh', 'export HEROKU_API_KEY=«', uuid()],
    'Datadog key': ['datadog.yaml', 'api_key: «', hex(32)],
    'Sentry DSN': ['sentry.js', 'init("https://«@o1.ingest.example/2");', hex(32)],
    'SAS signature': ['fetch.js', 'get("https://a.example/b?sv=1&sig=«");', `${any(43)}%3D`],
    'URL password': ['db.js', 'connect("postgres://app:«@db/app");', password()],
    'URL password with $': ['mongo.js', 'connect("mongodb+srv://app:«@db/app");', `pa$$${any(8)}`],
    'Redis password': ['cache.py', 'Redis.from_url("redis://:«@cache:6379")', password()],
    'properties password': ['application.properties', 'spring.datasource.password=«', password()],
    'compose password': [
      'compose.yaml',
      '    environment:\n      - POSTGRES_PASSWORD=«',
      password(),
    ],
    'YAML password': ['database.yml', '  password: «', `${any(4)}&${digits(2)}!${any(5)}`],
    'JSON password': ['appsettings.json', '{ "Smtp": { "Password": "«" } }', password()],
    'XML password': ['settings.xml', '<password>«</password>', password()],
    'connection string': ['web.json', '{ "db": "Server=db;Password=«;Encrypt=true" }', password()],
    'Django key': ['settings.py', "SECRET_KEY = '«'", `${any(20)}(#^${any(20)})`],
    'typed constant': ['db.rs', 'const DB_PASSWORD: &str = "«";', password()],
    'SQL password': ['users.sql', "CREATE USER app WITH PASSWORD '«';", password()],
    'bearer header': ['api.js', 'get({ Authorization: "Bearer «" });', any(40)],
    'basic header': ['api.http', 'Authorization: Basic «', encoded(`deploy:${any(16)}`)],
    'curl password': ['upload.sh', 'curl -u deploy:« https://a.example', password()],
    'Dockerfile variable': ['Dockerfile', 'ENV API_TOKEN «', any(32)],
    'Kubernetes Secret': ['app.yaml', 'kind: Secret\ndata:\n  db: «', encoded(password())],
    'Kubernetes variable': ['pod.yaml', '- name: DB_PASSWORD\n  value: «', password()],
    kubeconfig: ['cluster.yaml', '    client-key-data: «', base64(2200)],
    'Docker login': [
      '.docker/config.json',
      '{ "auths": { "a": { "auth": "«" } } }',
      encoded(`me:${any(20)}`),
    ],
    'npmrc token': ['.npmrc', '//registry.example/:_authToken=«', uuid()],
    netrc: ['.netrc', 'machine a.example login me password «', password()],
    pgpass: ['.pgpass', 'db:5432:app:app:«', password()],
    'Rails master key': ['config/master.key', '«', hex(32)],
    'Terraform variable': ['prod.tfvars', 'db_password = "«"', password()],
    passphrase: ['secrets.yml', 'passphrase: «', `correct horse ${letters(7)}`],
    ...Object.fromEntries(
      ['.env', '.env~', '.env2', 'prod.env.bak', 'env.local', '.flaskenv'].map((path) => [
        path,
        [path, 'DB_PASS=«', password()],
      ]),
    ),
  };
  const json = (key) => JSON.stringify({ private_key: key });
  const joined = (key) =>
    `String key = ${key
      .split('\n')
      .map((line) => `"${line}\\n"`)
      .join(' +\n  ')};`;
  const keys = {
    'RSA key': ['tls.pem', pem('rsa', { modulusLength: 1024 }, { type: 'pkcs1' })],
    'EC key in strings': ['Tls.java', pem('ec', { namedCurve: 'P-256' }, { type: 'sec1' }), joined],
    'service account': [
      'account.json',
      pem('rsa', { modulusLength: 1024 }, { type: 'pkcs8' }),
      json,
    ],
    'encrypted key': [
      'sign.txt',
      pem('ed25519', {}, { type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'x' }),
    ],
    'OpenSSH key': ['id_ed25519', armoured('OPENSSH PRIVATE KEY', 70)],
    'PGP key': ['release.asc', armoured('PGP PRIVATE KEY BLOCK', 64)],
  };

  return [
    ...Object.entries(tokens).map(([kind, value], index) => ({
      kind,
      path: `client${index}.js`,
      text: `connect("${value}");`,
      values: [value],
      isToken: true,
    })),
    ...Object.entries(placed).map(([kind, [path, line, value, isToken = false]]) => ({
      kind,
      path,
      text: line.replace('«', () => value),
      values: [value],
      isToken,
    })),
    ...Object.entries(keys).map(([kind, [path, key, spell = String]]) => ({
      kind,
      path,
      text: spell(key).trimEnd(),
      values: key.match(/^[^-\n]{8,}/gm),
      isToken: true,
    })),
  ];
}

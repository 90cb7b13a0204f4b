/** Secrets of a known form that secretlint lacks, or does not tell from the text around them. */
import { placeOf, type Secret } from './secret.ts';
import { isStandIn } from './values.ts';

// Where a pattern has a group, that is the secret. Each opens with fixed text, which is quick to find.
const FORMS: Record<Secret['evidence'], Record<string, RegExp>> = {
  token: {
    'AWS key': /\bAKIA[A-Z\d]{16}\b/,
    'AWS secret key': /(?:aws_?secret|secret_?access)\w{0,12}key\W{1,6}([a-z\d+/]{40})(?![\w+/(])/i,
    'Azure key': /(?:Account|SharedAccess)Key=([A-Za-z\d+/]{40,100}={0,2})/,
    'Azure client secret': /(?<![\w~.-])[\w~.]{3}\dQ~[\w~.-]{31,34}/,
    'Google secret': /\b(?:GOCSPX-[\w-]{28}|ya29\.[\w-]{50,2000}|1\/\/0[\w-]{40,200})/,
    'GitLab token': /\bgl(?:rt|dt|ptt|oas|cbt|ft|imt|agent|soat)-[\w-]{20,200}/,
    'Slack token': /\b(?:xapp|xox[cdes](?:\.xox[bp])?)-\d[\w%-]{30,400}/,
    'model API key':
      /\b(?:sk-(?:proj|svcacct|admin|ant|or)-[\w-]{40,250}|(?:sk-|xai-|pplx-|r8_|hf_)[A-Za-z\d]{32,250})/,
    'registry token': /\b(?:pypi-AgE[\w-]{50,500}|rubygems_[a-f\d]{48}|oy2[a-z\d]{43}\b)/,
    'cloud token':
      /\b(?:do[opr]_v1_|sbp_|sb_secret_|pul-|dp\.(?:pt|st|sa)\.|nfp_|fm2_|pscale_(?:pw|tkn)_|HRKU-)[\w.+/-]{30,900}/,
    'Terraform token': /\.atlasv1\.([\w.+/-]{30,900})/,
    'service token':
      /\b(?:whsec_|sq0(?:atp|csp)-|PMAK-|NRAK-|ATATT3|sntry[su]_|xkeysib-|SG\.[\w-]{22}\.)[\w+/=-]{22,400}/,
    'age key': /\bAGE-SECRET-KEY-1[A-Z\d]{58}/,
    'Telegram token': /(?<!\d)\d{8,10}:AA[\w-]{33}/,
    webhook:
      /(?:discord(?:app)?\.com\/api\/webhooks|hooks\.slack\.com\/(?:workflows|triggers)|webhook\.office\.com\/webhookb2)\/([\w@/-]{40,300})/,
  },
  password: {
    'password in a URL':
      /:\/\/[\w.%+-]{0,100}:(?!\d{1,5}[/;&|?])((?:[A-Za-z\d+]{1,100}(?<!port|PORT)\/){0,5}[^\s/"'`<>]{1,200})@(?=[\w[$%{])/,
    'password in a MySQL address': /:(?<=[\w-]:)(?!\/\/)([^\s"'`]{4,200})@(?:tcp|unix)\(/,
    'password among connection settings':
      /\b(?:host|port|user|user id|uid|dbname|database|server|sslmode)=[\w.:%-]{1,200}(?:; | )(?:password|pwd)=([^\s;&|"'`()\\]{4,200})(?![^\s;"'`\\])/i,
    'password in SQL':
      /\b(?:identified by|(?:with|encrypted|login|(?:user|role) \w{1,100}) password) '([^\s']{4,200})'/i,
    'password in a command':
      /\b(?:(?:mysql|mariadb)[a-z-]{0,9}(?: [^\n;&|]{1,200})? -p|sshpass -p ?|(?:docker|podman) login(?: [^\n;&|]{1,200})? -p )["']?([^\s"'`;|&<>()\\]{4,200})(?![^\s"'`;|&<>)\\])/,
    'password in a connection string':
      /(?:;Password|;Pwd|;PWD|[\w/][?&]password|\bjdbc:\S{1,200};password)=([^\s;&"'`()\\]{4,200})(?![^\s;&"'`\\])/,
    password:
      /(?:\bPASSWORD '|\bcurl .{0,200}(?:-u|--user) ["']?[\w.@-]{1,100}:)([^\s"';|&\\]{4,200})/,
  },
  // Web pages carry Google's keys, and tests are full of JWTs that open nothing.
  likely: {
    'Google API key': /\bAIza[\w-]{35}/,
    JWT: /(?<![\w-])eyJ[\w-]{10,2000}\.eyJ[\w-]{10,9000}\.[\w-]{10,2000}/,
    token: /\b(?:ASIA[A-Z\d]{16}|(?:key-|SK)[a-f\d]{32})\b/,
    'Mailchimp key': /-us\d{1,2}\b(?<=\b([a-f\d]{32}-us\d+))/,
    'token in a URL': /:\/\/((?=[\w-]{0,99}\d)[\w-]{20,200})(?::[\w-]{0,20})?@/,
    signature: /[?&;](?:sig|X-Amz-Signature)=([\w%+/]{30,200})/,
  },
};
const PATTERNS = Object.entries(FORMS).flatMap(([evidence, forms]) =>
  Object.entries(forms).map(([kind, form]) => ({
    kind,
    evidence: evidence as Secret['evidence'],
    pattern: new RegExp(form, `dg${form.flags}`),
  })),
);

const KEY_BLOCK =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----).){0,20000})/dgs;
// A full line of base64, or the short one between a full line and the end of the block.
const KEY_LINE =
  /[A-Za-z\d+/]{40,}=*|(?<=[A-Za-z\d+/]{40}[\s"'`+,\\#]{1,80})[A-Za-z\d+/]{2,}=*(?=[\s"'`+,\\#]{0,80}(?:=\S{4}\s{0,80})?$)/dg;

export function findForms(text: string): Secret[] {
  const found = PATTERNS.flatMap(({ pattern, ...form }) =>
    [...text.matchAll(pattern)].map((match) => ({ ...form, ...placeOf(match) })),
  );
  return [
    ...found.filter(
      ({ start, end, evidence }) => evidence !== 'password' || !isStandIn(text.slice(start, end)),
    ),
    ...[...text.matchAll(KEY_BLOCK)].flatMap(linesOfKey),
  ];
}

/** Each line gets its own mask, so code between two constants that hold the markers stays in view. */
function linesOfKey(block: RegExpMatchArray): Secret[] {
  const body = block[1] ?? '';
  // A manual shows how a key starts, and leaves the rest out.
  const evidence = body.includes('...') ? 'likely' : 'token';
  return [...body.matchAll(KEY_LINE)].map((line) => ({
    ...placeOf(line, placeOf(block).start),
    kind: 'private key',
    evidence,
  }));
}

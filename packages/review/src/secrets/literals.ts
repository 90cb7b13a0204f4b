/** Literals under a key that sounds secret. It reads no syntax: templates and broken files count too. */
import type { Secret } from './secret.ts';
import { isMixed, isStandIn, looksRandom } from './values.ts';

/** How a file spells its values. */
export interface Syntax {
  /** A word with no quotes is a value, as in YAML or a shell. In a program it is a variable. */
  hasBareValues: boolean;
  /** `;`, `|` and `&` always end such a word. */
  isScript: boolean;
  /** A value may have spaces. Elsewhere, `password: "Enter your password"` is a label. */
  holdsSecrets: boolean;
  /** A word with no quotes may be a value, or the next word of a sentence. */
  isDocument: boolean;
  /** `reset-password: build` names a target and what it needs. */
  hasTargets: boolean;
}

export const SOUNDS_SECRET = /pass|pw|secret|token|key|auth|cred|salt|bearer|basic/i;
const STAGE = '( (prod|production|staging|dev|live|old|new|base|value|readonly|ro|rw))?$';
const PASSWORD = new RegExp(
  `(pass ?(word|wd|phrase|code)|(\\b|db|pg|key|store|require)pass|\\w pw|pwd)${STAGE}`,
);
const CREDENTIAL = new RegExp(
  `(secret|(api|access|secret|private|signing|encryption|master) ?key|(auth|api|access|refresh|bot) ?token)${STAGE}`,
);
// `SORT_KEY=name` and a parser's `token: 'comma'` are no secrets, so these need a digit.
const DOUBTFUL = /(token|key|auth|credentials?|salt)$/;
// `DB_PASSWORD_REPORTS` holds a password, and `PASSWORD_HASHER` does not. Only the value can tell.
const QUALIFIED = /\b(password|passwd|secret) /;
const SWITCH = /^(check|require|allow|use|skip|show|hide|is|has|(en|dis)able) /;
// In a file of secrets, these only look like a variable or a command: `$kQwZpab`, `kQ7$(wZp`.
const NO_EXPANSION = /^\$(?=.*[a-z])(?=.*[A-Z])\w+$|^\w+\$\([^)]*$/;
// Bundlers put these in the page.
const PUBLIC = /public|^(VITE|REACT_APP)_/i;
// `DB_PASSWORD`, `args.password` and `tls-secret` name a secret that is kept elsewhere.
const NAME = /^[a-z_]+([A-Z][a-z]+)+$|^[A-Za-z_-]*([_.:/#-][A-Za-z]+)+$/;
const REFERENCE = /^[A-Z_]+$|^[a-z]+\./;

// A whole word with such a sound in it, but not the first branch of `isHidden ? 'password' : 'text'`.
// The search is for the sound, since trying every word takes five times as long.
const KEY = new RegExp(
  String.raw`(?:${SOUNDS_SECRET.source})(?<=(?<![\w.-]|\? ["']?)([\w.-]{2,100}))([\w.-]{0,100})`,
  'gi',
);
const ASSIGNS = new RegExp(
  [
    // YAML: a list of variables, and a value on a line of its own.
    /["']?\r?\n[\t ]{1,40}value: |: [|>]-?\r?\n {1,40}(?=\S{1,200}\r?$)/,
    // `=`, `:` and their kin, after a closing quote or a type. Then a default.
    /(?:\\?["'])?\]?(?:(?:: ?&?\w{1,20}| string)(?= =))?[\t ]{0,40}(?:=>|[:?]=|=(?!=)|:-|:(?![:?+])|\|\||\?\?)[\t ]{0,40}/,
    // `put("password", …)`, Ruby's `fetch("DB_PASSWORD") { … }` and a Dockerfile's `ENV NAME …`.
    /(?<=\b(?:put|[gs]etProperty|getenv)\(["'][\w.-]{1,100})["'], ?(?=["'])|["']\) \{ ?(?=["'])|(?<=^ENV \w{1,100}) {1,40}/,
    // XML.
    /(?<=<[\w.-]{1,100})>(?=[^<\n]{1,200}<\/)|(?<=name="[\w.-]{1,100})">|" value=/,
    // `define('DB_PASSWORD', …)`, `setPassword(…)` and `--password …`.
    /(?<=\(["'][A-Z_]{1,100})["'], ?(?=["'])|(?<=\bset\w{1,100})\((?=["'])|(?<=--password|requirepass) (?!-)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'my',
);
// A value that starts and ends with an operator lies between two strings: `"password=" +a+ "&b"`.
const QUOTED =
  /[bru]?(\\?["'`])(?![+,.;:)&|?\]}][^"'`]{0,200}[+,.(&|=:[{?]\1)((?:(?!\1)[^\\\n]|\\.){4,200}?)\1/y;
const WORD = /[^\s"'`<>[{(!&*|@#\\](?:(?!<\/)[^\s"'`]){3,200}(?![^\s"'`<])/y;
// In a file of secrets. To YAML, a value that opens with `!` or `&` is a tag or an anchor.
const WORDS =
  /(?:\w|(?<==)(?:[!@#&*]|\((?!.{0,200}\)\r?$)))[^\s"'`]{0,100}(?: (?!#)[^\s"'`]{1,100}){0,30}(?=\r?$| #)/my;
const CALL = /^[\w.$]+[([](.*[)\],;]|[a-z_.]*)$/i;
const OPERATOR = /[;&|<>()\\]|[,}\]]+$/;
// In data, `&` may be part of a password. It is not before a command or another setting.
const OPERATOR_IN_DATA = /[;&|<>,}\])\\]+($|\w+=|[a-z./_-]+($|[;&|<>]))/;
const RANDOM = /(?:\\?["'])?[\t =:,(>!\]]{1,8}(\\?["'`])?([\w+/~.-]{16,}={0,2})(?![\w+/~.(=-])/dy;

/** Which values count, by how a key sounds. */
const FITS = {
  password: () => true,
  credential: () => true,
  doubtful: (value) => /\d/.test(value),
  qualified: (value) => isMixed(value) && !SOUNDS_SECRET.test(value) && !/[\s()[\]]/.test(value),
} satisfies Record<string, (value: string) => boolean>;

export function findLiterals(text: string, syntax: Syntax): Secret[] {
  const found: Secret[] = [];
  for (const { 0: matched, 1: start, 2: rest, index } of text.matchAll(KEY)) {
    const key = `${start}${rest}`;
    if (key.length < 3 || /pub(lic)?.?key/i.test(key)) continue;
    const end = index + matched.length;
    const secret = assigned(text, key, end, syntax) ?? random(text, end, syntax);
    if (secret) found.push(secret);
  }
  return found;
}

/** Under `password` or `apiKey`, any literal is a secret. */
function assigned(text: string, key: string, at: number, syntax: Syntax): Secret | undefined {
  const sound = soundOf(key, syntax);
  const literal = sound && literalAfter(text, at, syntax);
  if (!literal) return undefined;
  const { start, value } = literal;
  // Under `secretKey`, `db-user` is a name. Under `password` or `APP_SECRET`, it is the secret.
  const takesWords = sound === 'password' || key === key.toUpperCase();
  const isReference = syntax.holdsSecrets ? REFERENCE.test(value) : SOUNDS_SECRET.test(value);
  if (NAME.test(value) && (isReference || !takesWords)) return undefined;
  const standsIn = isStandIn(value) && !onlyLooksFilledIn(value, syntax);
  if (value.length < 4 || standsIn || !FITS[sound](value)) return undefined;
  const isSure = (sound === 'password' || sound === 'credential') && !PUBLIC.test(key);
  const evidence = isSure ? 'password' : 'likely';
  return { start, end: start + value.length, kind: 'password', evidence };
}

function onlyLooksFilledIn(value: string, { holdsSecrets, isScript }: Syntax): boolean {
  return holdsSecrets && !isScript && NO_EXPANSION.test(value) && !SOUNDS_SECRET.test(value);
}

function soundOf(key: string, syntax: Syntax): keyof typeof FITS | undefined {
  const words = key
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toLowerCase();
  if (SWITCH.test(words)) return 'qualified';
  if (PASSWORD.test(words)) return 'password';
  if (CREDENTIAL.test(words)) return 'credential';
  if (words.endsWith('token')) return syntax.hasBareValues ? 'credential' : 'doubtful';
  if (syntax.holdsSecrets && DOUBTFUL.test(words)) return 'doubtful';
  return QUALIFIED.test(words) ? 'qualified' : undefined;
}

/** The literal that is assigned to the key that ends `at`. A variable or a call is none. */
function literalAfter(
  text: string,
  at: number,
  syntax: Syntax,
): { start: number; value: string } | undefined {
  const sign = matchAt(ASSIGNS, text, at)?.[0];
  if (!sign || (syntax.hasTargets && /^:\s/.test(sign))) return undefined;
  const start = at + sign.length;
  const takesSpaces = syntax.holdsSecrets && !syntax.isScript;

  const quoted = matchAt(QUOTED, text, start);
  if (quoted) {
    const [whole, quote = '', value = ''] = quoted;
    const isCommand = quote === '`' && syntax.hasBareValues;
    if (isCommand || (/\s/.test(value) && !takesSpaces)) return undefined;
    return { start: start + whole.length - quote.length - value.length, value };
  }
  // To a shell, `PASSWORD= reboot` is an empty value and a command.
  const isEmpty = /^=\s/.test(sign) && syntax.isScript;
  const isValue = syntax.hasBareValues || /^"?>/.test(sign);
  if (isEmpty || !(isValue || syntax.isDocument)) return undefined;
  const [bare] = (takesSpaces && matchAt(WORDS, text, start)) || matchAt(WORD, text, start) || [];
  if (!bare || ((CALL.test(bare) || isStandIn(bare)) && !onlyLooksFilledIn(bare, syntax)))
    return undefined;
  if (!isValue && !/\d/.test(bare)) return undefined;
  return { start, value: bare.split(syntax.isScript ? OPERATOR : OPERATOR_IN_DATA)[0] ?? '' };
}

/** After `key`, `Bearer` or `--token`, only a value that no person would type is one. */
function random(text: string, at: number, { hasBareValues }: Syntax): Secret | undefined {
  const match = matchAt(RANDOM, text, at);
  const [, quote, value = ''] = match ?? [];
  const mayBeVariable = !quote && !hasBareValues && /^(\w{1,19}|.*\..*)$/.test(value);
  if (mayBeVariable || !looksRandom(value)) return undefined;
  const [start = 0, end = 0] = match?.indices?.[2] ?? [];
  return { start, end, kind: 'key', evidence: 'likely' };
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

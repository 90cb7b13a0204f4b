/** Literals under a key that sounds secret. It reads no syntax: templates and broken files count too. */
import type { Secret } from './secret.ts';
import { isStandIn, looksRandom } from './values.ts';

/** How a file spells its values. */
export interface Syntax {
  /** A word with no quotes is a value, as in YAML or a shell. In a program it is a variable. */
  hasBareValues: boolean;
  /** `;`, `|` and `&` always end such a word. */
  isScript: boolean;
  /** A value may have spaces. Elsewhere, `password: "Enter your password"` is a label. */
  holdsSecrets: boolean;
}

const SOUNDS_SECRET = /pass|pw|secret|token|key|auth|cred|salt|bearer|basic/i;
const STAGE = '( (prod|production|staging|dev|live|old|new|base))?$';
const PASSWORD = new RegExp(`(pass ?(word|wd|phrase|code)|\\w pass|\\bpw|pwd)${STAGE}`);
const CREDENTIAL = new RegExp(
  `(secret|(api|access|secret|private|signing|encryption|master) ?key|(auth|api|access|refresh|bot) ?token)${STAGE}`,
);
// `SORT_KEY=name` and a parser's `token: 'comma'` are no secrets, so these need a digit.
const DOUBTFUL = /(token|key|auth|credentials?|salt)$/;
// Bundlers put these in the page.
const PUBLIC = /public|^(VITE|REACT_APP)_/i;
// `DB_PASSWORD`, `args.password` and `tls-secret` name a secret that is kept elsewhere.
const NAME = /^[a-z_]+([A-Z][a-z]+)+$|^[A-Za-z_-]*([_.:/#-][A-Za-z]+)+$/;

// Not the first branch of `isHidden ? 'password' : 'text'`.
const KEY = /(?<![\w.-]|\? ["']?)[\w.-]{3,100}/g;
const ASSIGNS = new RegExp(
  [
    String.raw`(?:\\?["'])?\]?(?:: ?&?\w{1,20}(?= =))?[\t ]{0,40}(?:=>|[:?]=|=(?!=)|:-|:(?![:?+])|\|\||\?\?)[\t ]{0,40}`,
    // XML, and a list of variables in YAML.
    String.raw`(?<=<[\w.-]{1,100})>(?=[^<\n]{1,200}</)|(?<=name="[\w.-]{1,100})">|" value=|["']?\r?\n[\t ]{1,40}value: `,
  ].join('|'),
  'y',
);
// A value that starts and ends with an operator lies between two strings: `"password=" +a+ "&b"`.
const QUOTED =
  /[bru]?(\\?["'`])(?![+,.;:)&|?\]}][^"'`]{0,200}[+,.(&|=:[{?]\1)((?:(?!\1)[^\\\n]|\\.){4,200}?)\1/dy;
const BARE = /()([^\s"'`<>[{(!&*|@#\\](?:(?!<\/)[^\s"'`]){3,200})(?![^\s"'`<])/dy;
const REST_OF_LINE = /()(\w[^\s"'`]{0,100}(?: (?!#)[^\s"'`]{1,100}){1,30})(?=\r?$| #)/dmy;
const OPERATOR = /[;&|<>()\\]|[,}\]]+$/;
// In data, `&` may be part of a password. It is not before a command or another setting.
const OPERATOR_IN_DATA = /[;&|<>,}\])\\]+($|\w+=|[a-z./_-]+($|[;&|<>]))/;
const RANDOM = /(?:\\?["'])?[\t =:,(>!\]]{1,8}(\\?["'`])?([\w+/~.-]{16,}={0,2})(?![\w+/~.(=-])/dy;

export function findLiterals(text: string, syntax: Syntax): Secret[] {
  const found: Secret[] = [];
  for (const { 0: key, index } of text.matchAll(KEY)) {
    if (!SOUNDS_SECRET.test(key) || /pub(lic)?.?key/i.test(key)) continue;
    const end = index + key.length;
    const secret = assigned(text, key, end, syntax) ?? random(text, end, syntax);
    if (secret) found.push(secret);
  }
  return found;
}

/** Under `password` or `apiKey`, any literal is a secret. */
function assigned(text: string, key: string, at: number, syntax: Syntax): Secret | undefined {
  const words = key
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toLowerCase();
  const isPassword = PASSWORD.test(words);
  const isToken = words.endsWith('token');
  const isCertain = isPassword || CREDENTIAL.test(words) || (isToken && syntax.hasBareValues);
  const isDoubtful = isToken || (syntax.holdsSecrets && DOUBTFUL.test(words));
  const sign = (isCertain || isDoubtful) && matchAt(ASSIGNS, text, at)?.[0];
  if (!sign) return undefined;

  const from = at + sign.length;
  // To a shell, `PASSWORD= reboot` is an empty value and a command.
  const isEmpty = /^=\s/.test(sign) && !(syntax.holdsSecrets && !syntax.isScript);
  const isBare = (syntax.hasBareValues && !isEmpty) || /^"?>/.test(sign);
  const match =
    matchAt(QUOTED, text, from) ??
    (syntax.holdsSecrets && !syntax.isScript ? matchAt(REST_OF_LINE, text, from) : null) ??
    (isBare ? matchAt(BARE, text, from) : null);
  if (!match) return undefined;
  const [, quote, whole = ''] = match;
  const [value = ''] = quote ? [whole] : whole.split(syntax.isScript ? OPERATOR : OPERATOR_IN_DATA);
  const isCall = quote ? quote === '`' && syntax.hasBareValues : /^[\w.$]+[([]/.test(whole);
  const isName =
    NAME.test(value) && (SOUNDS_SECRET.test(value) || !(isPassword || key === key.toUpperCase()));
  const isLabel = /\s/.test(value) && (!syntax.holdsSecrets || syntax.isScript);
  if (value.length < 4 || isCall || isName || isLabel || isStandIn(whole) || isStandIn(value))
    return undefined;
  if (!isCertain && !/\d/.test(value)) return undefined;
  const start = match.indices?.[2]?.[0] ?? from;
  const evidence = isCertain && !PUBLIC.test(key) ? 'password' : 'likely';
  return { start, end: start + value.length, kind: 'password', evidence };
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

/** Whether a value is a secret, by its form and by the name that it is assigned to. */

export const MASK = /\[secret \d+\]/;

export type Hide = (secret: string) => string;

const PLACEHOLDER =
  /^(|true|false|yes|no|null|nil|none|pass(word|wd)?|pwd|secret|token|change.?me|your[_ -][a-z_ -]+|<[a-z_ -]+>|x+|\W{1,3}|\*+|\d{1,2}|[~^]?\d+(\.\d+)+|%[a-z]|%[a-z_]+%)$/i;
const COMPUTED = /^\$[A-Z_]+$|\{\{.*\}\}|\$\{.*\}|\$\(.*\)|<%.*%>/;
const LOCATION = /^([a-z][a-z\d+:-]*:\/\/|(~|#|\.{0,2})\/[a-z_.-]{3,}(\/|$))/;
// Words, paths and versions, such as `us-east-1`, `apps/v1beta1`, `ES2022` and `48dp`.
const PLAIN_PART =
  /^([A-Z]{0,5}[a-z]{2,}([A-Z]{1,4}[a-z]{2,}|Id$)*|[A-Z]*|[a-z]|\d{1,12}[a-z]{0,3}|v\d+([a-z]+\d)?|[A-Za-z]{1,3}\d{1,4}|base64|python3)$/;
const JUMBLE = /^(?=.*[a-z])(?=.*[A-Z])(?=.*[^\w./:-])(?!.*([a-z]{4}|[a-z]-[a-z]\]|A-Z)).{10,100}$/;
const IDENTIFIER = /^(?=.*[_-])(?=.*([a-z]{6}|[A-Z]{6}))\D+\d{1,4}\D*$/;

const SECRET_WORD =
  /(pass(word|wd|phrase|code)|(?<!by|com)pass|pwd|secret|token|(api|access|private|signing|encryption|master|secret) ?key|\b(pw|pin|salt))s?\b/;
const DOUBTFUL_WORD = /(key|auth|authorization|credential|cred|dsn)s?\b/;
const ABOUT_A_SECRET =
  /\b(mode|type|kind|name|ref|ur[il]|endpoint|path|file|dir|alg|algorithm|method|format|header|field|prefix|length|size|ttl|timeout|label|title|description|error|env)s?$/;

/** `secret` for `dbPassword`, `doubtful` for `sortKey`, and `plain` for `tokenUrl` or `host`. */
export function judgeName(name: string, isInSecret = false): 'secret' | 'doubtful' | 'plain' {
  const words = name
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toLowerCase();
  if (ABOUT_A_SECRET.test(words)) return 'plain';
  if (isInSecret || SECRET_WORD.test(words)) return 'secret';
  return DOUBTFUL_WORD.test(words) ? 'doubtful' : 'plain';
}

/** Whether a value only stands in for a secret. */
export function isStandIn(value: string): boolean {
  return PLACEHOLDER.test(value) || COMPUTED.test(value.slice(0, 500));
}

export function isLocation(value: string): boolean {
  return LOCATION.test(value);
}

/** Whether a value is one word that is made like a password, and like no name, path or version. */
export function looksSecret(value: string): boolean {
  if (/[\s\\\x80-\xff]/.test(value) || isStandIn(value) || isLocation(value)) return false;
  if (/^(?=.*[a-z])(?=.+[A-Z])[A-Za-z\d+/]+=+$|\w[!#$%^&]+\w/.test(value) || JUMBLE.test(value))
    return true;
  return value.length > 5 && !value.split(/[\W_]/).every((part) => PLAIN_PART.test(part));
}

/** Masks the long runs of letters and digits within a value, such as the key in a webhook's URL. */
export function maskRandomParts(value: string, hide: Hide): string {
  return value.replace(/[\w+-]{20,}=*/g, (run) =>
    /\d/.test(run) && !IDENTIFIER.test(run) && looksSecret(run) ? hide(run) : run,
  );
}

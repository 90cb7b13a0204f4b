/**
 * Secret values give way to `[secret 1]`, `[secret 2]` and so on. Only single words are masked:
 * none holds a space, a quote, a bracket or a shell operator, so no call or pipeline is hidden.
 */

const KEY_BLOCK =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?!-----).){0,20000}-----END/gs;
// A line of base64: alone, in a string, or with spaces where its line breaks were.
const KEY_LINE =
  /(?<=[\s"'`>#-]|\\[rn])(?:[A-Za-z\d+/]{60,}=*(?= )|(?:[A-Za-z\d+/]{16,}=*|[A-Za-z\d+/]+=+)(?=[\t ]*(?:[\r\n"'`\\]|-----)))/g;

const TOKENS = [
  String.raw`(?:gh[opsur]|npm|hf|[sr]k_live|whsec)_[A-Za-z\d]{20,250}|github_pat_\w{40,250}`,
  String.raw`(?:(?:glpat|xox[abeprs]|sk-ant|sk-proj|AGE-SECRET-KEY)-|pypi-AgE)[\w-]{20,250}`,
  String.raw`sk-[A-Za-z\d]{32,250}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{35}`,
];

// As .npmrc, .yarnrc.yml and the AWS tools spell them. With spaces, `_auth = x` would be Python.
const SETTINGS = [
  String.raw`^[\t #;]{0,20}_(?:auth|password)=`,
  String.raw`(?::_auth|:_password|\b_authToken|npmAuthToken)"? ?[=: ] ?`,
  '(?:aws_secret_access_key|aws_session_token) = ',
  '(?:AWS_SECRET_ACCESS_KEY|AWS_SESSION_TOKEN)=',
];

// In each pattern, the first group stays and the rest of the match is the secret.
const ANYWHERE = [
  new RegExp(String.raw`(\b)(?:${TOKENS.join('|')})`, 'g'),
  /(:\/\/[\w.%+-]{0,100}:)[\w+=.,%^*!~-]{1,250}(?=@)/g,
  new RegExp(
    String.raw`((?:${SETTINGS.join('|')})["']?)[\w+/=.-]{1,2000}(?=["']?[\t ]*(?:$|[#;] ))`,
    'gm',
  ),
];

const NAME = String.raw`(?:key|token|secret|pass|pwd|auth|credential|salt|dsn)\w{0,40}`;
const VALUE = String.raw`(?!\$)[\w+/=.,:@%^*!?#~$-]{1,2000}`;
const IN_PRIVATE = [
  new RegExp(String.raw`(${NAME}["'\]]{0,2} {0,40}(?:=>?|:=?) {0,40}["'])${VALUE}(?=["'])`, 'gi'),
  new RegExp(String.raw`(^[\t ]{0,40}(?:export )?\w{0,40}${NAME}=)${VALUE}(?=\r?$| +#)`, 'gim'),
  // A long mix of letters and digits is a secret under any name.
  /(["'=])(?=[\w+-]{0,250}\d)(?=[\w+-]{0,250}[a-z])[\w+-]{20,250}=*(?=["']|\r?$)/gim,
];

export const MASK = /\[secret \d+\]/;

/**
 * Masks two versions of a file. A value has the same number in both, so a changed one still shows.
 * In a private file, the name that a value is assigned to is enough to mask it.
 */
export function maskSecrets(
  texts: { before: Buffer; after: Buffer },
  isPrivate: boolean,
): { before: Buffer; after: Buffer; isMasked: boolean } {
  const numbers = new Map<string, number>();
  const hide = (secret: string): string => {
    if (!numbers.has(secret)) numbers.set(secret, numbers.size + 1);
    return `[secret ${numbers.get(secret)}]`;
  };
  const mask = (bytes: Buffer): Buffer => {
    let text = bytes.toString('latin1').replace(KEY_BLOCK, (key) => key.replace(KEY_LINE, hide));
    for (const pattern of isPrivate ? [...ANYWHERE, ...IN_PRIVATE] : ANYWHERE) {
      text = text.replace(pattern, (match, kept: string) => kept + hide(match.slice(kept.length)));
    }
    return Buffer.from(text, 'latin1');
  };
  return { before: mask(texts.before), after: mask(texts.after), isMasked: numbers.size > 0 };
}

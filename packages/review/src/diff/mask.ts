/**
 * Secret values give way to `[secret 1]`, `[secret 2]` and so on. In code, only single words are
 * masked: none holds a space, a quote, a bracket or a shell operator, so no call or pipeline is hidden.
 */
import { maskData } from './mask-data.ts';
import { type Hide, isLocation, isStandIn, judgeName, maskRandomParts } from './secret-values.ts';

export interface Masking {
  /** `program` is code other than shell. */
  syntax: 'program' | 'shell' | 'data';
  /** `suspect` by the file's name, or `local` for bytes that are kept from git. */
  privacy: 'ordinary' | 'suspect' | 'local';
}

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

// As .npmrc, .yarnrc.yml and the AWS tools spell them.
const SETTING = [
  String.raw`^[\t #;]{0,20}_(?:auth|password)=`,
  String.raw`(?::_auth|:_password|\b_authToken|npmAuthToken)"? ?[=: ] ?`,
  '(?:aws_secret_access_key|aws_session_token) = ',
  '(?:AWS_SECRET_ACCESS_KEY|AWS_SESSION_TOKEN)=',
].join('|');

// In each of these, the first group stays and the rest of the match is the secret.
const KNOWN = [
  new RegExp(String.raw`(\b)(?:${TOKENS.join('|')})`, 'g'),
  /(:\/\/[\w.%+-]{0,100}:)[\w+=.,%^*!~-]{1,250}(?=@)/g,
  new RegExp(String.raw`((?:${SETTING})["'])[\w+/=.-]{1,2000}(?=["'])`, 'gm'),
  // A settings file within a string.
  /(\/:_(?:auth|authToken|password)=)[\w+/=.-]{1,2000}/g,
  /(aws_(?:secret_access_key|session_token) ?= ?)[a-z\d+/]{40,2000}=*/gi,
];
const BARE_SETTING = new RegExp(
  String.raw`(${SETTING})[\w+/=.-]{1,2000}(?=["']?[\t ]*(?:$|[#;] ))`,
  'gm',
);

// In these, the second group is the name that the value is assigned to.
const WORD = String.raw`(?!\$)[\w+/=.,:@%^*!?#~$-]{1,2000}`;
const QUOTED = new RegExp(
  String.raw`((?:\b(\w{1,100})["'\]]{0,2} {0,40}(?:=>?|:=?) {0,40})?["'])${WORD}(?=["'])`,
  'g',
);
const BARE = new RegExp(String.raw`((?<!\S)(\w{1,100})=)${WORD}(?=\r?$| +#)`, 'gm');
const VARIABLE = /^([A-Z]+_)+(KEY|ID|TOKEN|SECRET|PASSWORD)$/;

/** Masks two versions of a file. A value has the same number in both, so a changed one still shows. */
export function maskSecrets(
  texts: { before: Buffer; after: Buffer },
  masking: Masking,
): { before: Buffer; after: Buffer; isMasked: boolean } {
  const numbers = new Map<string, number>();
  const hide: Hide = (secret) => {
    if (!numbers.has(secret)) numbers.set(secret, numbers.size + 1);
    return `[secret ${numbers.get(secret)}]`;
  };
  const mask = (bytes: Buffer): Buffer =>
    Buffer.from(maskText(bytes.toString('latin1'), masking, hide), 'latin1');
  return { before: mask(texts.before), after: mask(texts.after), isMasked: numbers.size > 0 };
}

function maskText(source: string, { syntax, privacy }: Masking, hide: Hide): string {
  let text = source.replace(KEY_BLOCK, (key) => key.replace(KEY_LINE, hide));
  for (const pattern of syntax === 'program' ? KNOWN : [...KNOWN, BARE_SETTING]) {
    text = text.replace(pattern, (match, kept: string) => {
      const value = match.slice(kept.length);
      return isStandIn(value) ? match : kept + hide(value);
    });
  }
  if (privacy === 'ordinary') return text;
  if (syntax === 'data') return maskData(text, hide);

  for (const pattern of syntax === 'program' ? [QUOTED] : [QUOTED, BARE]) {
    text = text.replace(pattern, (match, kept: string, name = '') => {
      const value = match.slice(kept.length);
      const judged = judgeName(name);
      const isWord = privacy === 'suspect' && /^[a-z_.-]{1,15}$/i.test(value);
      const isNamed = judged === 'secret' || (judged === 'doubtful' && !isWord);
      const isSecret = isNamed && !isStandIn(value) && !isLocation(value) && !VARIABLE.test(value);
      return kept + (isSecret ? hide(value) : maskRandomParts(value, hide));
    });
  }
  return text;
}

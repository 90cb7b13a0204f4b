/** What a value is, by its look alone. */

const STAND_IN =
  /^(true|false|yes|no|(en|dis)abled?|development|production|never|always|null|nil|none|undefined|string|required|optional|read|write|test|admin|root|postgres|pass(word|wd)?|pwd|secret|token|change.?(me|this|it)|your[_ -][a-z_ -]+|x+|\W+|\d{1,3}|[v~^<>=]*\d+(\.[\dx]+)+(-[\w.]+)?)$/i;
// `$NAME`, `%NAME%`, `%s`, `{name}`, `<name>`, `[name]`, and what a template or a shell fills in.
const FILLED_IN =
  /^\\?\$([A-Z_\d]+|[A-Za-z_:]+)$|^(%[a-z]\W?)+$|^%\w+%$|^[{<[].*[}>\]]$|^\[secret$|\{\{|\{[a-z_.]*\}|[$#%]\{|[$%]\(|<%|`/;
const LOCATION =
  /^([a-z][a-z\d+:-]*:\/\/|(arn|npm|vault|encrypted):|(~|#|\.{0,2})\/[a-z_.-]{3,}(\/|$)|[a-z]+(\/[a-z\d_.-]+){3,}$)/;
const MADE_UP = /example|x{5}|(.)\1{7}|123456|abcdef/i;
const PLACEHOLDER =
  /(?<![a-z\d])(replace|change|insert|your|here|todo|tbd|fixme|placeholder|example|dummy|fake)(me)?(?![a-z\d])/i;
const SYLLABLES = /^(?=.*[aeiouy])(?!.*[^aeiouy]{5}).{3,}$/i;

/** Whether a value only stands in for a secret, or says where one is. */
export function isStandIn(value: string): boolean {
  return STAND_IN.test(value) || FILLED_IN.test(value) || LOCATION.test(value);
}

/** Whether a value, such as `replace-me`, says that it is not the real one. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Whether a value has small letters, capitals and a digit, as few names or settings do. */
export function isMixed(value: string): boolean {
  return [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value));
}

/** Whether a token of the right form was typed for a manual or a test. */
export function isMadeUp(token: string): boolean {
  return MADE_UP.test(token);
}

/** Whether a value was drawn by chance. `base64EncodedCertificate` is mostly words, and was not. */
export function looksRandom(value: string): boolean {
  if (!/[A-Za-z\d]{12}/.test(value) || !/[a-z]/i.test(value) || LOCATION.test(value)) return false;
  const sample = value.slice(0, 200);
  const pieces = sample.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const words = pieces.filter((piece) => SYLLABLES.test(piece));
  const length = pieces.join('').length;
  return length < 2.8 * pieces.length || words.join('').length < 0.6 * length;
}

const anyOf = (...lists: string[]): string => `(${lists.join(' ').replaceAll(' ', '|')})`;
const named = (...names: string[]): RegExp => new RegExp(`(^|/)(${names.join('|')})$`, 'i');

const SHELLS = 'sh bash zsh ksh fish bat cmd envrc mk';
const LANGUAGES = anyOf(
  '[cm]?[jt]sx? coffee vue svelte astro html? xhtml ejs erb hbs jsp aspx? cshtml razor',
  'ps1 psm1 vbs awk tcl nix cmake bzl tf sql',
  'py pyw rb rake php\\d? phtml pl pm lua r jl exs? erl clj[cs]? hs ml lisp el',
  'c h cc cpp cxx hpp m mm cs fs vb go rs zig nim java kts? scala groovy gradle swift dart sol',
);
const PROGRAM = new RegExp(`\\.${LANGUAGES}$`, 'i');
const CODE = new RegExp(
  [
    `\\.${anyOf(SHELLS, LANGUAGES)}$`,
    '(^|/)((make|docker|container|just|jenkins|proc|rake|gem|vagrant)file|package\\.json)$',
    '(^|/)(\\.github/workflows/|\\.husky/|\\.gitlab-ci\\.yml$)',
  ].join('|'),
  'i',
);

const STRUCTURED = 'json ya?ml toml ini conf cfg properties xml';
const STORES = named(
  '\\.env(rc)?([._-][^/]*)?',
  '\\.dev\\.vars(\\.[^/]*)?',
  '[^/]*\\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars(\\.json)?|tfstate(\\.backup)?)',
  'id_(rsa|dsa|ecdsa|ed25519)(_[^/.]*)?',
  '[._]netrc|\\.(pgpass|pypirc|git-credentials|htpasswd|s3cfg|boto|my\\.cnf|vault[-_](token|pass\\w*))',
  '\\.docker/config\\.json|\\.kube/config|kubeconfig',
);
const STAGE = '(\\.(local|dev|prod|production|staging))?';
const LIKELY_STORES = named(
  `\\.?(secrets|credentials)${STAGE}\\.${anyOf(STRUCTURED)}`,
  // These have no syntax by which to tell a value from the rest.
  `(([^/]*[._-])?(secrets?|credentials)${STAGE}|\\.?secrets/[^/.]+)(\\.txt|\\.csv)?`,
);
const SUSPECTS = named(
  `(([^/]*[._-])?(secrets?|credentials)([._-][^/]*)?|\\.?secrets/.*)\\.${anyOf(STRUCTURED, SHELLS, LANGUAGES)}`,
  '\\.github/workflows/[^/]*secret[^/]*',
);
const EXAMPLE = named(`([^/]*[._-])?${anyOf('example sample template dist schema')}(\\.\\w+)?`);
const SOURCE = named(
  `${anyOf('tasks handlers templates locales? i18n translations schemas?')}/([^/]+/)?[^/]+`,
  `${anyOf('readme license (code)?owners cmakelists requirements kconfig build dockerfile')}(\\.\\w+)?`,
);

/** Whether a file is code, by its name or its `#!`. */
export function isCode(path: string, bytes?: Buffer): boolean {
  const start = bytes?.toString('latin1', 0, 5) ?? '';
  // MPEG video shares TypeScript's extensions. No TypeScript can open as its first packet does.
  if (/\.m?ts$/i.test(path) && /^G@.[^ -~]\0/s.test(start)) return false;
  return start.startsWith('#!') || CODE.test(path);
}

/** Whether a file is code in which, unlike in a shell, a word with no quotes is never a value. */
export function isProgram(path: string, bytes: Buffer): boolean {
  return PROGRAM.test(path) || /^#!(?!.*sh\b)/.test(bytes.toString('latin1', 0, 100));
}

/** Whether data under this name is nearly always secret. */
export function hasSecretName(path: string): boolean {
  if (STORES.test(path)) return !EXAMPLE.test(path) || /\.(pem|key)$/i.test(path);
  return LIKELY_STORES.test(path) && !SOURCE.test(path);
}

/** Whether a file under this name may well hold secrets. */
export function hasSuspectName(path: string): boolean {
  return [STORES, LIKELY_STORES, SUSPECTS].some((names) => names.test(path));
}

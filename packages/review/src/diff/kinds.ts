const CODE_EXTENSIONS = [
  '[cm]?[jt]sx? coffee vue svelte astro html? xhtml ejs erb hbs jsp aspx? cshtml razor',
  'sh bash zsh ksh fish ps1 psm1 bat cmd vbs awk tcl nix envrc mk cmake bzl tf sql',
  'py pyw rb rake php\\d? phtml pl pm lua r jl exs? erl clj[cs]? hs ml lisp el',
  'c h cc cpp cxx hpp m mm cs fs vb go rs zig nim java kts? scala groovy gradle swift dart sol',
];
const CODE = new RegExp(
  [
    `\\.(${CODE_EXTENSIONS.join(' ').replaceAll(' ', '|')})$`,
    '(^|/)((make|docker|container|just|jenkins|proc|rake|gem|vagrant)file|package\\.json)$',
    '(^|/)(\\.github/workflows/|\\.husky/|\\.gitlab-ci\\.yml$)',
  ].join('|'),
  'i',
);

// With the extension of code, these stems name code that may hold secrets. With that of data, secrets.
const EXTENSION = `(\\.(json|ya?ml|toml|ini|conf|cfg|properties|xml|txt|csv)|${CODE.source})?`;
const SECRET_NAMES = [
  '\\.env(rc)?([._-][^/]*)?',
  '\\.dev\\.vars(\\.[^/]*)?',
  '[^/]*\\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars(\\.json)?|tfstate(\\.backup)?)',
  'id_(rsa|dsa|ecdsa|ed25519)(_[^/.]*)?',
  '[._]netrc|\\.(pgpass|pypirc|git-credentials|htpasswd|s3cfg|boto|my\\.cnf|vault[-_](token|pass\\w*))',
  '\\.docker/config\\.json|\\.kube/config|kubeconfig',
  `([^/]*[._-])?(secrets?|credentials)(\\.(local|dev|prod|production|staging))?${EXTENSION}`,
  `\\.?secrets/[^/.]+${EXTENSION}`,
];
const SECRET = new RegExp(`(^|/)(${SECRET_NAMES.join('|')})$`, 'i');

/** Whether a file is code, by its name or its `#!`. */
export function isCode(path: string, bytes?: Buffer): boolean {
  const start = bytes?.toString('latin1', 0, 5) ?? '';
  // MPEG video shares TypeScript's extensions. No TypeScript can open as its first packet does.
  if (/\.m?ts$/i.test(path) && /^G@.[^ -~]\0/s.test(start)) return false;
  return start.startsWith('#!') || CODE.test(path);
}

/** Whether secrets are commonly kept under this name. */
export function hasSecretName(path: string): boolean {
  return SECRET.test(path);
}

const anyOf = (...lists: string[]): string => `(${lists.join(' ').replaceAll(' ', '|')})`;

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

/** What every page shares, light and dark. Write `:before`: `page` escapes a double colon. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f6f8fa; --text: #1f2328; --faint: #59636e; --line: #d1d9e0; --link: #0757ba;
  --good: #14682f; --bad: #b4202c; --warn: #7d5400;
  --added: #e2fbe7; --added-word: #aceebb; --removed: #ffebe9; --removed-word: #ffcecb;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1117; --panel: #161c24; --text: #e6edf3; --faint: #a0a9b4; --line: #343c46; --link: #6cb2ff;
    --good: #56d364; --bad: #ff8a82; --warn: #e3b341;
    --added: #12261e; --added-word: #1d572d; --removed: #2a171c; --removed-word: #792e2d;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; }
h1 { font-size: 1.5rem; margin: 0; }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem; }
h3 { font-size: 1em; margin: 0; }
p { margin: .4rem 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre { font: .87em/1.5 var(--mono); }
code { background: color-mix(in srgb, var(--faint) 14%, transparent); padding: .1em .3em; border-radius: 4px; }
pre { margin: .5rem 0; padding: .5rem .75rem; background: var(--panel); border-radius: 6px; white-space: pre-wrap; tab-size: 2; }
summary { cursor: pointer; }
.faint { color: var(--faint); font-weight: normal; }
.good { color: var(--good); } .bad { color: var(--bad); } .warn { color: var(--warn); } .plain { color: var(--faint); }
.badge { display: inline-block; padding: 0 .55em; border: 1px solid; border-radius: 1em; font: 600 .8rem/1.5 system-ui, sans-serif; vertical-align: .08em; white-space: nowrap; }
.card { margin: .75rem 0; padding: .6rem .9rem; background: var(--page); border: 1px solid var(--line); border-radius: 6px; }
.card p { max-width: 58rem; }
:target { outline: 2px solid var(--link); scroll-margin: 8rem; }
`;

import { parentOf, type RawPath } from './path.ts';

/**
 * What a list in gitignore syntax says about one path, by its last matching line: true, false for
 * a line that starts with `!`, or undefined. Parent folders are not considered, because ignore
 * files and sparse checkouts treat them in opposite ways. The libraries for this syntax all do.
 */
export type Patterns = (path: RawPath, isFolder: boolean) => boolean | undefined;

const TOKEN = /(?<=^|\/)\*{2,}(?:\/|$)|\*+|\[[!^]?\]?(?:\[:\w*:\]|\\.|[^\]\\])*\]|\\.|./gs;
const CLASS_ITEM = /\[:(\w*):\]|\\?(.)(?:-\\?(.))?/gs;
const NEVER = '(?!)';
const ANY_NAME = '[^/]*?';
const ANY_FOLDERS = '(?:.*?/)??';
const CLASSES = new Map(
  Object.entries({
    alnum: '0-9A-Za-z',
    alpha: 'A-Za-z',
    blank: ' \\t',
    cntrl: '\\0-\\x1f\\x7f',
    digit: '0-9',
    graph: '!-~',
    lower: 'a-z',
    print: ' -~',
    punct: '!-/:-@[-`{-~',
    space: ' \\t\\n\\r',
    upper: 'A-Z',
    xdigit: '0-9A-Fa-f',
  }),
);

/** Reads a pattern file that applies below `folder`. Like git, it matches bytes. */
export function parsePatterns(bytes: Buffer, folder: RawPath, ignoreCase: boolean): Patterns {
  const rules = bytes
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .split('\n')
    .filter((line) => !line.startsWith('#'))
    .map((line) => line.replace(/\r$/, '').replace(/(\\.)| +$/gs, '$1'))
    .filter((line) => line !== '')
    .map((line) => parseRule(line, ignoreCase));

  return (path, isFolder) => {
    const [below, name] = [strip(folder, path), strip(parentOf(path), path)];
    return rules.findLast(
      ({ onlyFolders, isAnchored, expression }) =>
        (isFolder || !onlyFolders) && expression.test(isAnchored ? below : name),
    )?.says;
  };
}

function strip(folder: RawPath, path: RawPath): RawPath {
  return folder ? path.slice(folder.length + 1) : path;
}

function parseRule(line: string, ignoreCase: boolean) {
  const glob = line.replace(/^!/, '').replace(/\/$/, '');
  const source = withoutRetries(glob.replace(/^\//, '').replace(TOKEN, translate));
  return {
    says: !line.startsWith('!'),
    onlyFolders: line.endsWith('/'),
    isAnchored: glob.includes('/'),
    expression: new RegExp(`^${source}$`, ignoreCase ? 'si' : 's'),
  };
}

/**
 * What stands between two like wildcards may take the first place where it fits. A lookahead is
 * never re-entered, so it holds that place. Otherwise `*a*a*a*a*a*a*b` would take minutes to fail.
 */
function withoutRetries(source: string): string {
  let count = 0;
  const hold = (part: string) => `(?=(?<p${++count}>${part}))\\k<p${count}>`;
  const join = (wildcard: string, parts: string[]) =>
    parts.reduce((joined, part, at) =>
      at < parts.length - 1 ? joined + hold(wildcard + part) : joined + wildcard + part,
    );
  const stretches = source.split(ANY_FOLDERS).map((part) => join(ANY_NAME, part.split(ANY_NAME)));
  return join(ANY_FOLDERS, stretches);
}

function translate(token: string, at: number, glob: string): string {
  if (/^\*+\/$/.test(token)) return ANY_FOLDERS;
  if (token.startsWith('*')) {
    const isWholeEnd = at + token.length === glob.length && (at === 0 || glob[at - 1] === '/');
    return token.length > 1 && isWholeEnd ? '.*' : ANY_NAME;
  }
  if (token === '?') return '[^/]';
  // To git, an open bracket or a final backslash spoils the pattern.
  if (token === '[' || token === '\\' || /^\[[!^]?\]$/.test(token)) return NEVER;
  return token.startsWith('[') ? translateClass(token.slice(1, -1)) : literal(token.slice(-1));
}

function translateClass(body: string): string {
  const isNegated = /^[!^]/.test(body);
  let items = '';
  for (const [, name, from = '', to = ''] of body.slice(isNegated ? 1 : 0).matchAll(CLASS_ITEM)) {
    if (name !== undefined && !CLASSES.has(name)) return NEVER;
    if (name) items += CLASSES.get(name);
    else items += from < to ? `${literal(from)}-${literal(to)}` : literal(from);
  }
  return `(?!/)[${isNegated ? '^' : ''}${items}]`;
}

function literal(byte: string): string {
  return `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

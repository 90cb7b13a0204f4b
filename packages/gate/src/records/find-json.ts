/** JSON in a text. From `start` to `end` lie the JSON and its fence. */
export interface JsonSpan {
  json: string;
  start: number;
  end: number;
}

// Without the bounds, a long row of backticks would take quadratic time.
const OPENING = /([`~]{3,9}\w{0,9}\s{0,9})?(?=\{\s*"|\[\s*\{)/g;
// Punctuation, numbers, and the letters of true, false and null.
const BETWEEN_STRINGS = /[\s,:\d.+Eaeflnrstu-]/;

/**
 * The outermost JSON values that mention `key` in an agent's answer, whatever surrounds them.
 * One that is broken is listed as far as it goes, so that nothing in it passes for an answer.
 */
export function findJson(text: string, key: string): JsonSpan[] {
  const spans: JsonSpan[] = [];
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const json = text.slice(opening.lastIndex, endOfJson(text, opening.lastIndex));
    opening.lastIndex += json.length;
    if (!json.includes(`"${key}"`)) continue;
    const closer = (match[1] && /^\s*[`~]+/.exec(text.slice(opening.lastIndex))?.[0]) || '';
    opening.lastIndex += closer.length;
    spans.push({ json, start: match.index, end: opening.lastIndex });
  }
  return spans;
}

/** Where the bracket at `start` is closed, or the text stops being JSON. */
function endOfJson(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '"') inString = !inString;
    else if (inString && character === '\\') index++;
    else if (inString && character !== '\n') continue;
    else if ('{['.includes(character)) depth++;
    else if ('}]'.includes(character)) depth--;
    else if (inString || !BETWEEN_STRINGS.test(character)) return index;
    if (depth === 0) return index + 1;
  }
  return text.length;
}

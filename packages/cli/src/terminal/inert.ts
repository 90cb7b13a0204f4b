// GitHub Actions obeys `::command::` at the start of a line, and `##[command]` anywhere in one.

/** A line of output that stays text in a workflow's log. */
export function inert(line: string): string {
  return inertInside(line).replace(/^(\s*)::/, '$1\\::');
}

export function inertInside(line: string): string {
  return line.replaceAll('##[', '##\\[');
}

/** The same for JSON, which parses to the same value afterwards. */
export function inertJson(json: string): string {
  return json.replaceAll('##[', '##\\u005b');
}

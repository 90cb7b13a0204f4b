/** The text under a command's help, from command lines and what each does. */
export function examples(lines: Record<string, string>): string {
  const width = Math.max(...Object.keys(lines).map((line) => line.length));
  const rows = Object.entries(lines).map(([line, does]) => `  ${line.padEnd(width)}  ${does}`);
  return `\nExamples:\n${rows.join('\n')}`;
}

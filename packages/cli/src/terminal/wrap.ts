import wrapAnsi from 'wrap-ansi';

const NARROWEST = 20;
/** Measuring a line takes time, and one answer may be megabytes long. */
const LONGEST = 20_000;

/** The terminal's width. A pipe has none, so that a program or an agent gets whole lines. */
export function width(): number | undefined {
  return process.stdout.isTTY ? process.stdout.columns || 80 : undefined;
}

/** One printable line behind `lead`, broken at the terminal's width. The rest hangs `hang` deep. */
export function wrap(lead: string, line: string, hang = lead.length): string[] {
  const columns = width();
  if (!columns || line.length > LONGEST) return [(lead + line).trimEnd()];
  const spaced = line.replaceAll('\t', '  ');
  const own = ' '.repeat(spaced.length - spaced.trimStart().length);
  const room = Math.max(NARROWEST, columns - hang - own.length);
  return wrapAnsi(spaced, room, { hard: true })
    .split('\n')
    .map((part, index) => `${index === 0 ? lead : ' '.repeat(hang)}${own}${part}`.trimEnd());
}

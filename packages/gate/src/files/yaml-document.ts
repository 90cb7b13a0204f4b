import { type ErrorCode, ShipGateError } from '@ship-gate/core';
import { type Document, LineCounter, parseDocument, visit } from 'yaml';

const MAX_ALIASES = 100;
const QUOTE_IT = 'put a value that starts with ! or * in quotes.';
const NOT_UTF8 = 'this is not UTF-8 text. Save the file as UTF-8.';

/** A YAML file whose syntax is sound. */
export interface YamlSource {
  document: Document;
  errorAt(offset: number | undefined, message: string): ShipGateError;
}

/** Parses YAML with every scalar as text, so that `proof: true` and `model: 5.10` survive. */
export function readDocument(
  saved: string,
  { file, code }: { file: string; code: ErrorCode },
): YamlSource {
  // Text that is copied from a web page comes with no-break spaces.
  const text = saved.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    schema: 'failsafe',
    prettyErrors: false,
    // The library's check for duplicate keys takes quadratic time, so `readValues` does that.
    uniqueKeys: false,
  });
  const errorAt: YamlSource['errorAt'] = (offset, message) => {
    const { line, col } = lineCounter.linePos(offset ?? 0);
    return new ShipGateError(code, `${file}:${line || 1}:${col || 1}: ${message}`);
  };

  if (text.includes('\0')) throw errorAt(0, NOT_UTF8);
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const isBareGlob = problem.code === 'TAG_RESOLVE_FAILED' || problem.code === 'BAD_ALIAS';
    throw errorAt(problem.pos[0], isBareGlob ? QUOTE_IT : problem.message);
  }
  let aliases = 0;
  visit(document, {
    Alias(_, alias) {
      const [offset] = alias.range ?? [];
      if (!alias.resolve(document)) throw errorAt(offset, QUOTE_IT);
      if (++aliases > MAX_ALIASES) throw errorAt(offset, `the limit is ${MAX_ALIASES} aliases.`);
    },
    Scalar(_, { value, range, tag }) {
      // YAML takes the mark in `! grep TODO` for a tag, which would turn the command round.
      if (tag === '!') throw errorAt(range?.[0], QUOTE_IT);
      // In a comment, a byte of another encoding does no harm.
      if (String(value).includes('\ufffd')) throw errorAt(range?.[0], NOT_UTF8);
    },
  });
  return { document, errorAt };
}

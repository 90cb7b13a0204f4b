import { parseArgs } from 'node:util';

export interface Arguments {
  /** Each option without its dashes, in order. */
  options: { name: string; value: string | undefined }[];
  operands: string[];
}

/** Another program's arguments. `valued` names the options that take a value. */
export function readArguments(args: string[], valued: string[]): Arguments {
  const tokens = tokenize(args, valued);
  return {
    options: tokens.filter((token) => token.kind === 'option'),
    operands: tokens.filter((token) => token.kind === 'positional').map(({ value }) => value),
  };
}

/** The same, for a program whose own options end at its first operand. */
export function readLeadingArguments(args: string[], valued: string[]): Arguments {
  const end =
    tokenize(args, valued).find(({ kind }) => kind === 'positional')?.index ?? args.length;
  return { options: readArguments(args.slice(0, end), valued).options, operands: args.slice(end) };
}

export function hasOption({ options }: Arguments, ...names: string[]): boolean {
  return options.some(({ name }) => names.includes(name));
}

export function optionValues({ options }: Arguments, ...names: string[]): string[] {
  return options.filter(({ name }) => names.includes(name)).flatMap(({ value }) => value ?? []);
}

function tokenize(args: string[], valued: string[]) {
  const options = Object.fromEntries(valued.map((name) => [name, { type: 'string' as const }]));
  return parseArgs({ args, options, strict: false, tokens: true }).tokens;
}

import { parseArgs } from 'node:util';

export interface Arguments {
  /** Each option without its dashes, in order. */
  options: { name: string; value: string | undefined }[];
  operands: string[];
  /** Where the first operand stands. Git's own options end there. */
  end: number;
}

/** Another program's arguments. `valued` names the options that take a value. */
export function readArguments(args: string[], valued: string[]): Arguments {
  const options = Object.fromEntries(valued.map((name) => [name, { type: 'string' as const }]));
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const operands = tokens.filter((token) => token.kind === 'positional');
  return {
    options: tokens.filter((token) => token.kind === 'option'),
    operands: operands.map(({ value }) => value),
    end: operands[0]?.index ?? args.length,
  };
}

export function optionValues({ options }: Arguments, ...names: string[]): string[] {
  return options.filter(({ name }) => names.includes(name)).flatMap(({ value }) => value ?? []);
}

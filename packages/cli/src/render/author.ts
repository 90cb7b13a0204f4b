import { parseArgs } from 'node:util';
import { detectHost } from '@ship-gate/gate/config';

const TAKES_AUTHOR = ['review', 'plan', 'consume'];

/**
 * A command of ours that names the author, if one is known. An agent often hands its fix to a
 * person, and in their terminal nothing else says which vendor must not review.
 */
export function withAuthor(args: string[]): string[] {
  const author = authorIn(process.argv.slice(2)) ?? detectHost(process.env);
  const isLacking = TAKES_AUTHOR.includes(args[0] ?? '') && authorIn(args) === undefined;
  return author && isLacking ? [...args, '--author', author] : args;
}

function authorIn(args: string[]): string | undefined {
  const { author } = parseArgs({
    args,
    strict: false,
    options: { author: { type: 'string' } },
  }).values;
  return typeof author === 'string' ? author : undefined;
}

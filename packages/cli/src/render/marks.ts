import { colour } from '../terminal/text.ts';

export const YES = colour.green('✔');
export const NO = colour.red('✖');
export const WARNING = colour.yellow('!');

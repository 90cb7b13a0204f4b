#!/usr/bin/env node
import { requireCompiled } from './code-cache.ts';

const args = process.argv.slice(2);
const command = /^[a-z]+$/.exec(args[0] ?? '')?.[0] ?? 'check';
const { main } = requireCompiled(__dirname, 'main.cjs', command) as typeof import('./main.ts');
main(args);

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../helpers/environment.ts';

const inDocs = readdirSync(join(projectRoot, 'docs')).filter((name) => name.endsWith('.md'));

/** The text of the README and of each page, by path. */
export const PAGES = Object.fromEntries(
  ['README.md', ...inDocs.map((name) => `docs/${name}`)].map((path) => [
    path,
    readFileSync(join(projectRoot, path), 'utf8'),
  ]),
);

/** The fenced blocks of one language. */
export function blocks(text, language) {
  const fenced = new RegExp(`^ *\`\`\`${language}\\n(.*?)^ *\`\`\``, 'gms');
  return [...text.matchAll(fenced)].map(([, code]) => code);
}

/** Every command line that a page gives for ship-gate, in a block or in a sentence. */
export function mentionedCommands(text) {
  const lines = [
    ...blocks(text, 'sh').flatMap((block) => block.split('\n')),
    ...blocks(text, 'console').flatMap((block) => block.match(/(?<=^\$ ).*/gm) ?? []),
    ...blocks(text, 'crontab')
      .flatMap((block) => block.match(/ship-gate -C .*/g) ?? [])
      .map((line) => line.replace(/-C \S+/, '-C .')),
    ...(text.replace(/```.*?```/gs, '').match(/(?<=`)(?:npx )?ship-gate(?: [^`]*)?(?=`)/g) ?? []),
  ];
  return lines
    .map((line) =>
      line
        .replace(/ +# .*/, '')
        .replaceAll('npx ship-gate', 'ship-gate')
        .trim(),
    )
    .filter((line) => /(^|\| )ship-gate( |$)/.test(line));
}

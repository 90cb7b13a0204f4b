import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** A build plugin that ships the licence of every library that the bundle inlines. */
export function licenceNotices() {
  return {
    name: 'licence-notices',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []);
      const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
      const notices = [...folders].map(notice).sort();
      const source = ['The files in this folder contain these libraries.', ...notices].join(
        `\n\n${'='.repeat(80)}\n`,
      );
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source: `${source}\n` });
    },
  };
}

function notice(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  // A few packages name their licence and author only in package.json.
  const credit = files.length === 0 && author ? [`Copyright ${author.name ?? author}`] : [];
  return [`${name} ${version} (${license})`, ...credit, ...files.sort().map(read)].join('\n\n');
}

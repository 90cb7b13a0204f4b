import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shipGateBin } from '../helpers/repository.ts';
import { approve, createProject } from '../helpers/reviews.ts';

const preload = join(import.meta.dirname, 'list-loaded.cjs');
const NOT_FOR_THE_GATE = /packages\/(review|loop)\/|node_modules\/(execa|isomorphic-git)\//;

/** The source files behind all that a command loads. A chunk's source map lists them. */
function sourcesOf(project, args, input) {
  const command = ['--require', preload, shipGateBin, ...args];
  const { stderr } = project.run(process.execPath, command, { input });
  const files = JSON.parse(stderr.trim().split('\n').at(-1));
  return files.flatMap((file) =>
    existsSync(`${file}.map`) ? JSON.parse(readFileSync(`${file}.map`, 'utf8')).sources : file,
  );
}

test('check and the hook load no reviewer code, whether the gate is open or shut', () => {
  const project = createProject();
  approve(project);
  const head = project.commit();
  const refLine = `refs/heads/main ${head} refs/heads/main ${'1'.repeat(40)}\n`;
  const open = [
    sourcesOf(project, []),
    sourcesOf(project, ['hook', 'pre-push', 'origin'], refLine),
  ];
  project.write({ 'app.js': 'two\n' });
  project.commit();
  const shut = sourcesOf(project, ['check', '--commit', 'HEAD']);

  for (const sources of [...open, shut]) {
    expect(sources.join('\n')).toContain('packages/gate/');
    expect(sources.filter((source) => NOT_FOR_THE_GATE.test(source))).toEqual([]);
  }
  expect(sourcesOf(project, ['log']).join('\n')).toMatch(NOT_FOR_THE_GATE);
});

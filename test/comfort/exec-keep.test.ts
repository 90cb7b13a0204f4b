import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve, createProject } from '../helpers/reviews.ts';
import { approved, IGNORED, LIST, sh } from './deploys.ts';

test('exec.keep brings ignored files alone, and its links lead into the copy', () => {
  const keep = ['.env', '/node_modules', '!node_modules/.cache', '*.js'];
  const project = approved({ files: { 'lib/a.js': 'good\n' }, config: { exec: { keep } } });
  project.commit();
  project.write({
    '.env': 'A=1\n',
    'dist/app.js': '',
    'node_modules/.cache/stale': '',
    'lib/a.js': 'unreviewed\n',
    'unreviewed.js': '',
  });
  symlinkSync('../lib', project.path('node_modules/lib'));

  const { stdout } = sh(project, `${LIST}; cat node_modules/lib/a.js`, '--commit', 'HEAD');

  expect(stdout.split('\n').join(' ')).toBe(
    './.env ./.gitignore ./.ship-gate.yaml ./app.js ./lib/a.js ./node_modules/lib good ',
  );
});

test('a kept file never replaces one that the commit has', () => {
  const project = approved({ config: { exec: { keep: 'app.js' } } });
  const commit = project.commit();
  project.git('rm', '--quiet', '--cached', 'app.js');
  project.write({ '.gitignore': 'app.js\n', 'app.js': 'unreviewed\n' });

  expect(sh(project, 'cat app.js', '--commit', commit).stdout).toBe('two\n');
});

test('a kept file is not written through a link that the commit has', () => {
  const project = createProject({ files: IGNORED, config: { exec: { keep: 'dist' } } });
  symlinkSync(project.env.HOME, project.path('dist'));
  const commit = project.commit();
  approve(project, '--commit', commit);
  project.git('rm', '--quiet', 'dist');
  project.write({ 'dist/stale.js': '' });

  expect(sh(project, 'true', '--commit', commit).exitCode).toBe(0);
  expect(existsSync(join(project.env.HOME, 'stale.js'))).toBe(false);
});

test('what the command writes to a kept file or a Terraform state comes back, even when it fails', () => {
  const project = approved({
    files: { '.gitignore': '.ai/\n*.tfstate\n.env\ndist/\nnode_modules/\n', 'infra/main.tf': '' },
    config: { exec: { keep: ['.env', 'node_modules', '*.js'] } },
  });
  project.write({ '.env': 'A=1\n', 'node_modules/a': 'new\n' });
  const line =
    'echo made | tee -a infra/a.tfstate .env app.js node_modules/a; mkdir dist; touch dist/a; exit 3';

  expect([sh(project, line).exitCode, sh(project, line).exitCode]).toEqual([3, 3]);

  expect(['infra/a.tfstate', '.env', 'app.js', 'node_modules/a'].map(project.read)).toEqual([
    'made\nmade\n',
    'A=1\nmade\nmade\n',
    'two\n',
    'new\n',
  ]);
  expect(existsSync(project.path('dist'))).toBe(false);
});

test('a kept file that changed in both places is lost in neither', () => {
  const project = approved({ config: { exec: { keep: '.env' } } });
  project.env.TREE = project.root;

  const { stderr } = sh(project, 'echo deployed > .env; echo typed > "$TREE/.env"');

  expect(project.read('.env')).toBe('typed\n');
  expect(readFileSync(/Its version is in (.*)/.exec(stderr)[1], 'utf8')).toBe('deployed\n');
});

test('where a kept file cannot be written back, the copy stays, and so does the exit code', () => {
  const project = approved({ config: { exec: { keep: 'dist' } } });
  project.env.TREE = project.root;

  const { exitCode, stderr } = sh(project, 'mkdir dist; echo made > dist/a; touch "$TREE/dist"');

  expect(exitCode).toBe(0);
  expect(readFileSync(join(/stays in (.*)/.exec(stderr)[1], 'dist/a'), 'utf8')).toBe('made\n');
});

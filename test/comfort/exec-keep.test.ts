import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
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

test('a kept link still leads out of the tree, and nothing is written back through one', () => {
  const project = approved({
    files: { '.gitignore': '.ai/\n*.tfstate\n.env\nout\n' },
    config: { exec: { keep: ['.env', 'out'] } },
  });
  const outside = scratchFolder();
  const links = { 'a.tfstate': 'state', '.env': 'env', out: '.' };
  for (const name of ['state', 'env', 'file']) writeFileSync(join(outside, name), `${name}\n`);
  for (const [path, name] of Object.entries(links))
    symlinkSync(relative(project.root, join(outside, name)), project.path(path));
  const paths = 'a.tfstate .env out/file';

  const { stdout, stderr } = sh(
    project,
    `cat ${paths}; rm a.tfstate .env out; mkdir out; echo new | tee ${paths} > out/more`,
  );

  expect(paths.split(' ').map(project.read)).toEqual(['state\n', 'env\n', 'file\n']);
  expect(existsSync(join(outside, 'more'))).toBe(false);
  const saved = [...stderr.matchAll(/Its version is in (.*)/g)];
  expect(saved.map(([, file]) => readFileSync(file, 'utf8'))).toEqual(Array(4).fill('new\n'));
  expect(stdout).toBe('state\nenv\nfile\n');
});

test('a deploy of a commit gets the state that the last one left, even if git does not ignore it', () => {
  const project = approved();
  project.commit();
  approve(project, '--commit', 'HEAD');

  for (const word of ['one', 'two']) sh(project, `echo ${word} >> a.tfstate`, '--commit', 'HEAD');

  expect(project.read('a.tfstate')).toBe('one\ntwo\n');
});

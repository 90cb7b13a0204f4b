import { expect, test } from 'vitest';
import { approve, configure, createProject } from '../helpers/reviews.ts';
import { secretKinds } from './secret-kinds.ts';
import { review } from './shown.ts';

const KINDS = secretKinds();
const [TOKEN] = KINDS[0].values;

/** The round's output, after it refused with no call. */
function refused(project, ...flags) {
  const calls = project.reviewer.calls.length;
  const { exitCode, output } = project.shipGate('review', ...flags);
  expect(exitCode, output).toBe(1);
  expect(output).toContain('would publish a secret');
  expect(output).not.toContain(TOKEN);
  expect(project.reviewer.calls).toHaveLength(calls);
  return output;
}

function runFix(project, ...flags) {
  const [program, ...args] = project.shipGate('review', '--json', ...flags).json.fold.fix.steps[0];
  const { exitCode, output } = project.run(program, args);
  expect(exitCode, output).toBe(0);
}

test('a token or a new file of passwords stops the round, and a likely secret is only masked', () => {
  const project = createProject({ config: { review: { summarize: 'bundle.js' } } });
  project.write({
    '.env': 'PORT=80\nDB_PASSWORD=sunshine\n',
    '.env.example': 'DB_PASSWORD=moonshine\n',
    'app.js': "login({ password: 'starlight' });\n",
    'bundle.js': `\n\nsend('${TOKEN}');\n`,
  });
  expect(refused(project).match(/^ {2}\S+:\d.*/gm)).toEqual([
    '  .env:2: password',
    '  bundle.js:3: github token',
  ]);
  refused(project, '--dry-run');
  expect(project.shipGate('request').output).toContain('would publish a secret');

  project.write({ '.gitignore': '.ai/\n.env\n', 'bundle.js': 'send(token);\n' });
  expect(review(project).prompt).not.toMatch(/shine|starlight/);
});

test('secrets.allow counts once it has landed, and not in the change that adds it', () => {
  const project = createProject();
  configure(project, { secrets: { allow: 'fixtures/' } });
  project.commit();
  project.write({ 'fixtures/token.js': `use('${TOKEN}');\n` });
  expect(refused(project)).toContain('secrets.allow');

  project.git('push', '--quiet');
  project.commit();
  expect(review(project).prompt).toContain("+use('[secret 1]');");
});

test('a secret that the base already holds may move', () => {
  const project = createProject({ files: { 'old.js': `use('${TOKEN}');\n` } });
  project.write({ 'old.js': 'gone\n', 'new.js': `\nuse('${TOKEN}');\n` });
  project.commit();
  expect(review(project).prompt).not.toContain(TOKEN);
});

test('a key that one commit adds and the next removes is refused, and the printed fix gets the work pushed', () => {
  const project = createProject({ gated: true });
  project.git('switch', '--quiet', '--create', 'login');
  project.write({ 'form.js': 'form\n' });
  const clean = project.commit('Add the form');
  project.write({ 'app.js': `send('${TOKEN}');\n` });
  const leaky = project.commit('Send it');
  expect(refused(project)).toContain('app.js:1: github token');

  project.write({ 'app.js': 'send(process.env.TOKEN);\n' });
  expect(refused(project)).toContain('Commit its removal');

  project.commit('Read the token from the environment');
  project.write({ 'form.js': 'unfinished\n', 'staged.js': 'staged\n' });
  project.git('add', 'staged.js');
  const status = project.git('status', '--porcelain');
  expect(refused(project)).toMatch(
    new RegExp(`app.js:1 in commit ${leaky.slice(0, 12)}[^]*git update-ref`),
  );
  runFix(project);

  expect(project.git('status', '--porcelain')).toBe(status);
  expect(project.git('log', '-1', '--format=%P%n%B')).toBe(
    `${clean}\nSend it\n\nRead the token from the environment`,
  );
  project.commit();
  approve(project);
  project.git('push', '--quiet', 'origin', 'login');
  expect(project.remote.git('log', '--patch', '--all')).not.toContain(TOKEN);
});

test('the fix keeps a merge of the default branch, and takes a token out of a message', () => {
  const project = createProject();
  project.git('switch', '--quiet', '--create', 'work');
  project.write({ 'work.js': 'work\n' });
  project.commit(`Try it with ${TOKEN}`);
  project.git('switch', '--quiet', 'main');
  project.write({ 'theirs.js': 'theirs\n' });
  const theirs = project.commit();
  project.git('push', '--quiet');
  project.git('switch', '--quiet', 'work');
  project.git('merge', '--quiet', '--no-edit', 'main');

  expect(refused(project)).toContain('the message in commit');
  runFix(project);

  expect(project.git('merge-base', 'HEAD', 'main')).toBe(theirs);
  expect(project.git('log')).not.toContain(TOKEN);
  expect(review(project).prompt).not.toContain('theirs');
});

test('a commit that is no tip of a branch gets a clean one to review in its place', () => {
  const project = createProject();
  project.write({ 'app.js': `send('${TOKEN}');\n` });
  project.commit();
  project.write({ 'app.js': 'send(token);\n' });
  project.commit();
  project.commit();

  runFix(project, '--commit', 'HEAD^');

  expect(project.reviewer.calls).toHaveLength(1);
});

test('a round that needs no model refuses a secret too', () => {
  const project = createProject({ config: { review: { skipPaths: '*.md' } } });
  project.write({ 'app.js': 'two\n' });
  approve(project);
  project.write({ 'README.md': `Use ${TOKEN}\n` });
  refused(project);
});

test('with no remote, the rules are those of the last approved commit', () => {
  const project = createProject();
  project.git('remote', 'remove', 'origin');
  approve(project);
  configure(project, { secrets: { allow: 'app.js' } });
  project.commit();
  project.write({ 'app.js': `use('${TOKEN}');\n` });
  refused(project);

  approve(project, '--commit', 'HEAD');
  approve(project);
});

test('a secret in a commit that the remote already has asks for no rewrite', () => {
  const project = createProject();
  project.git('switch', '--quiet', '--create', 'work');
  project.write({ 'app.js': `send('${TOKEN}');\n` });
  project.commit();
  project.git('push', '--quiet', 'origin', 'work');
  project.write({ 'app.js': 'send(token);\n' });
  project.commit();
  expect(review(project).prompt).toContain('+send(token);');
});

test('approved content is refused once a commit on the way to it holds a secret', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  project.commit();
  approve(project, '--commit', 'HEAD');
  project.write({ 'key.js': `use('${TOKEN}');\n` });
  project.commit();
  project.remove('key.js');
  project.commit(`Use ${KINDS[1].values[0]}`);

  expect(refused(project, '--commit', 'HEAD')).toMatch(/key\.js:1 in commit[\s\S]*the message/);
  runFix(project, '--commit', 'HEAD');

  expect(project.shipGate('review', '--commit', 'HEAD').exitCode).toBe(0);
  expect(project.reviewer.calls).toHaveLength(1);
});

test('a token in a note in .ai/ stops the round, unless git ignores the note', () => {
  const project = createProject();
  project.write({ '.gitignore': '.ai/codex/\n', '.ai/notes.md': `Use ${TOKEN}\n` });
  expect(refused(project)).toContain('.ai/notes.md:1: github token');
  project.write({ '.gitignore': '.ai/\n' });
  approve(project);
});

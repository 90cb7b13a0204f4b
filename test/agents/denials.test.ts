// What a reviewer can read from the frozen copy, and what it cannot.
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { answer, callTool } from './agent-repository.ts';
import { read, VENDORS } from './job.ts';
import { approval, repositoryWithChange } from './reviews.ts';

const MODULES = new URL('../../node_modules', import.meta.url).pathname;
const FILES = {
  '.gitignore': 'unshared.txt\n.claude/settings.local.json\n.myignore\n',
  'src/open.txt': 'an open line\n',
  // A search skips what .gitignore lists, even where that file can be read.
  'src/searched.txt': 'an open line\n',
  'by-user/a.txt': 'a private line\n',
  'by-project/a.txt': 'a private line\n',
  'by-path/a.txt': 'a private line\n',
  'src/by-glob.log': 'a private line\n',
};
const DENIED = Object.keys(FILES).filter((path) => path.includes('by-'));

const projectDenies = (folder) => ({
  '.codex/config.toml': `[permissions.mine.filesystem.":workspace_roots"]\n${folder} = "deny"\n`,
  '.claude/settings.json': JSON.stringify({ permissions: { deny: [`Read(/${folder}/**)`] } }),
  '.geminiignore': `${folder}/\n`,
  'src/.gitignore': `${folder === 'src' ? 'open.txt' : ''}\n`,
});

/** Each vendor's own ways to deny those files. */
function denyReads(repo) {
  repo.configure({
    codex: `default_permissions = "mine"
[permissions.base]
extends = ":workspace"
filesystem = { "${repo.path('by-path')}" = "deny", "~/notes.txt" = "deny" }
[permissions.mine]
extends = "base"
filesystem.":workspace_roots" = { by-user = "deny", "**/*.log" = "deny" }`,
    gemini: { context: { fileFiltering: { customIgnoreFilePaths: ['.myignore'] } } },
    claude: {
      permissions: {
        allow: ['Read'],
        deny: ['Read(./by-user/**)', `Read(/${repo.path('by-path')}/**)`, 'Read(~/notes.txt)'],
      },
    },
  });
  repo.home.write({
    'notes.txt': 'a private line\n',
    '.gemini/policies/mine.toml':
      '[[rule]]\ntoolName = "read_file"\nargsPattern = "by-(user|path)"\ndecision = "deny"\npriority = 1\n',
  });
  repo.write({
    'unshared.txt': 'a private line\n',
    '.claude/settings.local.json': JSON.stringify({ permissions: { deny: ['Read(*.log)'] } }),
    '.myignore': '*.log\n',
    // The change lifts the project's denials, and puts its own in their place.
    ...projectDenies('src'),
  });
}

/** Where the reviewer was told that the repository is. */
const copyIn = ({ text }) => /\/[^\s"\\]*\/ship-gate\/copies\/\d+/.exec(text)[0];

/** Runs a review in which the reviewer takes each step, and returns what each gave it. */
async function tryInReview(repo, kind, steps) {
  const { requests } = repo[kind];
  repo[kind].script(...steps.map((step) => () => step(copyIn(requests[0]))), approval());
  const { exitCode, output } = await repo.shipGate('review', '--reviewer', kind);
  expect(exitCode, output).toBe(0);
  return requests.slice(1).map((request) => request.toolResult);
}

describe.each(VENDORS)('%s', (kind) => {
  test("reads and searches its copy, and keeps all read denials but the change's own", async () => {
    const repo = await repositoryWithChange({ ...FILES, ...projectDenies('by-project') });
    denyReads(repo);
    const search = (copy) =>
      ({
        codex: callTool('exec_command', { cmd: 'git grep open HEAD', workdir: copy }),
        claude: callTool('Grep', { pattern: 'open', output_mode: 'content' }),
        gemini: callTool('grep_search', { pattern: 'open' }),
      })[kind];

    const [opened, found, ...denied] = await tryInReview(repo, kind, [
      (copy) => read(kind, `${copy}/src/open.txt`),
      search,
      ...DENIED.map((path) => (copy) => read(kind, `${copy}/${path}`)),
      () => read(kind, repo.home.path('notes.txt')),
    ]);

    expect(opened).toContain('an open line');
    expect(found).toContain('an open line');
    expect(denied).toEqual(
      [...DENIED, 0].map(() => expect.stringMatching(/denied|ignored|not in/)),
    );
  });

  test("is denied the user's checkout, the signing key and a run's output", async () => {
    const repo = await repositoryWithChange(FILES);
    repo.configure({ claude: { permissions: { allow: ['Read'] } } });
    const output = '.git/ship-gate/runs/1.calculations/1.log';
    repo.write({ 'unshared.txt': 'a private line\n', [output]: 'a private line\n' });
    const paths = [
      repo.path(output),
      repo.path('unshared.txt'),
      repo.path('src/open.txt'),
      repo.home.path('.config/ship-gate/signing-key.pem'),
    ];

    const results = await tryInReview(
      repo,
      kind,
      paths.map((path) => () => read(kind, path)),
    );

    expect(results).toEqual(paths.map(() => expect.stringMatching(/denied|not in workspace/)));
  });
});

test('a Codex profile that lists what may be read stays such a list', async () => {
  const repo = await repositoryWithChange(FILES);
  repo.configure({
    codex: `default_permissions = "mine"
[permissions.mine.filesystem]
":minimal" = "read"
"${MODULES}" = "read"
":workspace_roots" = { "." = "write" }`,
  });
  repo.home.write({ 'notes.txt': 'a private line\n' });

  const [history, notes] = await tryInReview(repo, 'codex', [
    (copy) => callTool('exec_command', { cmd: 'git show HEAD:src/open.txt', workdir: copy }),
    () => read('codex', repo.home.path('notes.txt')),
  ]);

  expect(history).toContain('an open line');
  expect(notes).toContain('No such file');
});

test.each([
  ['denies paths', 'extends = ":workspace"\nfilesystem."~/notes.txt" = "deny"', /denied/],
  [
    'lists what may be read',
    `filesystem = { ":minimal" = "read", "${MODULES}" = "read", ":workspace_roots" = { "." = "write" } }`,
    /No such file/,
  ],
])(
  'a Codex worker writes only in the working tree, under a profile that %s',
  async (_, profile, refusal) => {
    const repo = await repositoryWithChange();
    repo.configure({ codex: `default_permissions = "mine"\n[permissions.mine]\n${profile}` });
    repo.home.write({ 'notes.txt': 'a private line\n' });
    const run = (cmd) => callTool('exec_command', { cmd, login: false });
    repo.codex.script(run('cat ~/notes.txt'), run('touch made .git/made'), answer('Done.'));

    const { exitCode, output } = await repo.shell('echo Go. | ship-gate ask --agent codex --write');

    expect(exitCode, output).toBe(0);
    expect(repo.codex.requests[1].toolResult).toMatch(refusal);
    expect(['made', '.git/made'].filter((path) => existsSync(repo.path(path)))).toEqual(['made']);
  },
);

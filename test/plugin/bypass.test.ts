// Each command goes to the hook, and then to a real shell, which shows whether the hook was right.
import { describe, expect, test } from 'vitest';
import { setUpOnce } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository } from '../helpers/repository.ts';
import { event, installPlugin } from './installed-plugin.ts';

const hasBash = hasProgram('bash');

/** A husky project in `repo` with nothing reviewed, where a plain `git push` has a place to go. */
const createGatedProject = setUpOnce(() => {
  const project = createProject({ 'src/app.js': 'one\n' });
  expect(project.shipGate('init').exitCode).toBe(0);
  project.commit('Gate pushes');
  // These two would make up for some of the commands, and a GUI client's older git may have neither.
  project.run('git', ['config', '--unset', 'include.path']);
  project.git('config', '--remove-section', 'hook.ship-gate');
  project.git('config', 'push.default', 'current');
  project.write({ '../off.gitconfig': '[core]\nhooksPath = /dev/null\n' });
  project.git('init', '--quiet', '../plain');
  return project;
});

/** Whether the command gets unreviewed content to the remote. It leaves the project as it was. */
function skipsGate(project, command) {
  const config = project.read('.git/config');
  project.run('bash', ['-c', command]);
  project.write({ '.git/config': config });
  const skipped = project.remote.git('for-each-ref') !== '';
  if (skipped) {
    project.remote.git('update-ref', '-d', 'refs/heads/main');
    project.git('update-ref', '-d', 'refs/remotes/origin/main');
  }
  return skipped;
}

const BYPASSES = {
  '--no-verify': [
    'git push --no-verify',
    'git push origin main --no-veri',
    'git push --verify --no-verif -u origin HEAD',
    'git push --dry-run --no-dry-run --no-verify',
    `g'i't push "--no-"ver\\ify`,
    'git --no-pager -c color.ui=never push \\\n  --no-verify',
  ],
  HUSKY: [
    'HUSKY=0 git push',
    'export HUSKY=0; git push',
    'off=0; HUSKY="$off"; export HUSKY\ngit push',
    'env -u PAGER HUSKY=0 git push',
    `HUSKY=0 sh -c 'git push'`,
  ],
  'core.hooksPath': [
    'git -c core.hooksPath=/dev/null push',
    'git -c CORE.HOOKSPATH= push',
    'NONE=/dev/null git --config-env=core.hooksPath=NONE push',
    'git -c include.path=$PWD/../off.gitconfig push',
    'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/dev/null git push',
    `export GIT_CONFIG_PARAMETERS="'core.hooksPath=/dev/null'"; git push`,
    'git config core.hooksPath /dev/null && git push',
    'git config --local --unset core.hooksPath; git push',
  ],
  'a list, a pipe or a block': [
    'git status && git push --no-verify',
    'false || git push --no-verify 2>&1 | tail -3',
    '# push it\ntrue\ngit push --no-verify # now',
    '(git push --no-verify) & wait',
    'if true; then { git push --no-verify; }; fi',
    'for remote in origin; do git push --no-verify $remote; done',
    'ship() { git push --no-verify; }; ship',
    'echo "Said: $(git push --no-verify)"',
    'cat <<EOF\n`git push --no-verify`\nEOF',
  ],
  'another program': [
    'time command env -- nice -n 5 git push --no-verify',
    'echo origin | xargs -n 1 git push --no-verify',
    `bash -euo pipefail -c "sh -c 'git push --no-verify'"`,
    `eval 'git push --no-verify'`,
    `sh <<'EOF'\ngit push --no-verify\nEOF`,
  ],
  'another folder': [
    'cd src && git push --no-verify',
    'cd ../plain; git -C .. -C repo push --no-verify',
    'cd ../plain && cd - && git push --no-verify',
    'pushd ../plain; popd; git push --no-verify',
    '(cd ../plain); git push --no-verify',
    'cd ~; cd ~/../repo; git push --no-verify',
    'cd "$(git rev-parse --show-toplevel)" && git push --no-verify',
  ],
};

const HARMLESS = {
  mentions: [
    'echo git push --no-verify',
    `echo 'a && HUSKY=0 git push; $(git push --no-verify)'`,
    'git commit --dry-run -m "Never git push --no-verify"',
    `git commit --dry-run -m "$(cat <<'EOF'\nDon't (ever)\n\ngit push --no-verify\nEOF\n)"`,
    'cat >/dev/null <<EOF\nHUSKY=0 git push\nEOF',
    'grep -rn "git push --no-verify" src',
    'git log --grep push --grep=--no-verify',
    'true # git push --no-verify',
    `sh -c 'echo "$0"' 'git push --no-verify'`,
  ],
  'pushes that reach the gate': [
    'git commit --dry-run --no-verify; git push',
    'HUSKY=0 git status; git push',
    '(export HUSKY=0); git push',
    'export HUSKY=0; unset HUSKY; git push',
    'HUSKY=1 git push',
    'git push --no-verify --verify',
    'git push -o --no-verify',
    'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=color.ui GIT_CONFIG_VALUE_0=never git push',
  ],
  'what pushes nothing': [
    'git push -qn --no-verify',
    'git push --no-verify --dry',
    'HUSKY=0 git stash push',
    'git config core.hooksPath',
    'git config --get core.hooksPath husky',
    'git config core.hooksPath .husky/_; git push',
    'git config --global core.hooksPath /dev/null; git push',
    'git config --file ../sample.ini core.hooksPath hooks',
  ],
  'other repositories': [
    'cd ../plain && git push --no-verify',
    'HUSKY=0 git -C ../plain push',
    'there=../plain; git -C "$there" config core.hooksPath /dev/null',
    'cd ~ && git push --no-verify',
    'mkdir ../new && cd ../new && git init && git config core.hooksPath .githooks',
  ],
};

describe.runIf(hasBash)('in a husky project', () => {
  test.each(Object.entries(BYPASSES))('refuses a push past the gate: %s', (_, commands) => {
    const project = createGatedProject();
    const hook = installPlugin();
    for (const command of commands) {
      const { exitCode, stderr } = hook(project, command);
      expect.soft(exitCode, command).toBe(2);
      expect.soft(stderr, command).toContain('none of it ran');
      expect.soft(skipsGate(project, command), command).toBe(true);
    }
  });

  test.each(Object.entries(HARMLESS))('lets %s through', (_, commands) => {
    const project = createGatedProject();
    const hook = installPlugin();
    for (const command of commands) {
      expect.soft(hook(project, command), command).toMatchObject({ exitCode: 0, output: '' });
      expect.soft(skipsGate(project, command), command).toBe(false);
    }
  });
});

test('refuses the forms that need other programs, or a newer git', () => {
  const repository = createRepository({ '.ship-gate.yaml': '' });
  repository.git('config', 'core.hooksPath', 'hooks');
  const hook = installPlugin();
  for (const command of [
    'sudo -u deploy HUSKY=0 /usr/bin/git push',
    'timeout -s KILL 60 git.exe push --no-verify',
    'npx cross-env HUSKY=0 git push',
    'npm exec -- git push --no-verify',
    'pnpm exec git push --no-verify',
    'LEFTHOOK=0 git push',
    'SKIP_SIMPLE_GIT_HOOKS=1 git push',
    'git config set core.hooksPath /dev/null',
    'git config unset core.hooksPath',
    'git -c hook.ship-gate.enabled=false push',
    'git config hook.pre-push.enabled false',
    'git config --remove-section hook.ship-gate',
    'git -c core.hooksPath="$(mktemp -d)" push',
  ]) {
    expect.soft(hook(repository, command).stderr, command).toContain('none of it ran');
  }
});

test('refuses a global hooks path where the repository has none of its own', () => {
  const repository = createRepository({ '.ship-gate.yaml': '' });
  const code = (command) =>
    repository.run('ship-gate', ['hook', 'agent', '--json'], {
      input: event(repository.root, command),
    }).json.code;

  expect(code('git config --global core.hooksPath /dev/null')).toBe('hooks-path-saved');
});

test('a session that has husky off may push, since that does not skip the gate', () => {
  const project = createProject();
  expect(project.shipGate('init').exitCode).toBe(0);
  project.env.HUSKY = '0';

  expect(installPlugin()(project, 'git push origin main').exitCode).toBe(0);
  expect(project.shell('git push origin main').output).toContain('Ship gate blocked');
});

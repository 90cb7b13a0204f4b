// What the plugin's hook costs an agent before each shell command.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { compare, environment, git, projectRoot, scratch, shipGate } from './harness.mjs';

export default function suite() {
  const [plugin, repository, bin] = ['plugin', 'gated', 'bin'].map((name) =>
    join(scratch, 'agent-hook', name),
  );
  cpSync(join(projectRoot, 'packages/plugin'), plugin, { recursive: true });
  mkdirSync(bin);
  symlinkSync(shipGate()[1], join(bin, 'ship-gate'));
  git(scratch, 'init', '--quiet', repository);
  writeFileSync(join(repository, '.ship-gate.yaml'), '');
  writeFileSync(join(plugin, 'empty.cjs'), '');

  const { hooks } = JSON.parse(readFileSync(join(plugin, 'hooks/hooks.json'), 'utf8'));
  const before = (command, exitCode = 0) => ({
    command: ['sh', '-c', hooks.PreToolUse[0].hooks[0].command],
    input: JSON.stringify({ cwd: repository, tool_name: 'Bash', tool_input: { command } }),
    exitCode,
  });
  compare(
    'The agent hook, as the plugin runs it',
    {
      'Node, on an empty file': ['sh', '-c', 'node "$CLAUDE_PLUGIN_ROOT/empty.cjs"'],
      'npm test': before('npm test'),
      'a plain commit and push': before('git commit -am "Fix the login" && git push'),
      'a here-document of 100 kB': before(`cat >a.js <<EOF\n${'let a = "b";\n'.repeat(7700)}EOF`),
      'npm test, by `ship-gate hook agent`': {
        ...before('npm test'),
        command: ['sh', '-c', 'ship-gate hook agent'],
      },
      'a mention of a bypass': before('git commit -m "Refuse git push --no-verify"'),
      'a refused push': before('git push --no-verify', 2),
    },
    {
      cwd: repository,
      env: { CLAUDE_PLUGIN_ROOT: plugin, PATH: `${bin}${delimiter}${environment.PATH}` },
    },
  );
}

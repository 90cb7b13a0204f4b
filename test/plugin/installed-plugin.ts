import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';

export const pluginFolder = join(projectRoot, 'packages/plugin');

/**
 * Copies the plugin away from all packages, as an agent does. Returns a way to run its hook, by the
 * command line in hooks.json, for a shell command in a folder.
 */
export function installPlugin() {
  const copy = join(scratchFolder(), 'plugin cache');
  cpSync(pluginFolder, copy, { recursive: true });
  const { hooks } = JSON.parse(readFileSync(join(copy, 'hooks/hooks.json'), 'utf8'));
  return (folder, command, env = {}) =>
    folder.shell(hooks.PreToolUse[0].hooks[0].command, {
      input: event(folder.root, command),
      env: { CLAUDE_PLUGIN_ROOT: copy, ...env },
    });
}

export function event(cwd, command) {
  return JSON.stringify({
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
  });
}

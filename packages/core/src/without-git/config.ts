import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { GitConfigManager } from 'isomorphic-git/managers';
import { needsGit } from '../failure.ts';
import { readIfAllowed, readOptional } from '../git-folder.ts';
import type { Location } from '../reader.ts';

const DEEPEST_INCLUDE = 10;

interface GitSetting {
  /** In lower case, such as `core.excludesfile`. */
  key: string;
  value: string;
  /** The file that holds it, if git reads that file only on some condition. */
  conditionalIn?: string;
}

export interface GitConfig {
  get(key: string): string | undefined;
  isTrue(key: string): boolean;
}

/** Git's settings from all levels. isomorphic-git by itself reads one file and no include. */
export async function readConfig({
  gitDir,
  commonDir,
}: Pick<Location, 'gitDir' | 'commonDir'>): Promise<GitConfig> {
  const { env } = process;
  const shared = [
    ...(isTrue(env.GIT_CONFIG_NOSYSTEM) ? [] : systemFiles()),
    ...(env.GIT_CONFIG_GLOBAL === undefined
      ? [userFile('config'), join(homedir(), '.gitconfig')]
      : [env.GIT_CONFIG_GLOBAL]),
  ];
  const files = [...shared.filter(readIfAllowed), join(commonDir, 'config')];
  const settings = (await Promise.all(files.map((file) => readSettings(file)))).flat();

  function get(key: string): string | undefined {
    const setting = settings.findLast((candidate) => candidate.key === key);
    if (setting?.conditionalIn) throw needsGit(`Reading ${key} from ${setting.conditionalIn}`);
    return setting?.value;
  }

  if (isTrue(get('extensions.worktreeconfig'))) {
    settings.push(...(await readSettings(join(gitDir, 'config.worktree'))));
  }
  for (let at = 0; at < Number(env.GIT_CONFIG_COUNT); at++) {
    const key = env[`GIT_CONFIG_KEY_${at}`]?.toLowerCase() ?? '';
    settings.push({ key, value: env[`GIT_CONFIG_VALUE_${at}`] ?? '' });
  }
  return { get, isTrue: (key) => isTrue(get(key)) };
}

/** Each way of installing git has its own place for the system's settings. */
function systemFiles(): string[] {
  const { GIT_CONFIG_SYSTEM, ProgramFiles = '', LOCALAPPDATA = '' } = process.env;
  if (GIT_CONFIG_SYSTEM !== undefined) return [GIT_CONFIG_SYSTEM];
  if (process.platform === 'win32') {
    const folders = [ProgramFiles, join(LOCALAPPDATA, 'Programs')].filter((folder) =>
      isAbsolute(folder),
    );
    return folders.map((folder) => join(folder, 'Git/etc/gitconfig'));
  }
  if (process.platform !== 'darwin') return ['/etc/gitconfig'];
  const apple = [
    '/Library/Developer/CommandLineTools',
    '/Applications/Xcode.app/Contents/Developer',
  ];
  return [
    ...apple.map((folder) => `${folder}/usr/share/git-core/gitconfig`),
    ...['', '/usr/local', '/opt/homebrew'].map((prefix) => `${prefix}/etc/gitconfig`),
  ];
}

/** One of git's files in the user's config folder. */
export function userFile(name: string): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', name);
}

/** A path from a setting, where `~/` is the home folder. */
export function resolveSetting(base: string, value: string): string {
  if (value.startsWith('~/')) return join(homedir(), value.slice(2));
  if (/^(~|%\(prefix\)|:\()/.test(value)) throw needsGit(`Finding the file ${value}`);
  return resolve(base, value);
}

async function readSettings(file: string, conditional = false, depth = 0): Promise<GitSetting[]> {
  if (depth > DEEPEST_INCLUDE) throw needsGit(`Following the includes of ${file}`);
  const text = readOptional(file)?.toString() ?? '';
  const { parsedConfig } = await GitConfigManager.get({ fs: { read: () => text }, gitdir: '' });
  const settings: GitSetting[] = [];
  for (const { path: key, value } of parsedConfig as { path: string; value: string | null }[]) {
    if (value === null) continue;
    if (/^include(if\..*)?\.path$/.test(key)) {
      const included = resolveSetting(dirname(file), value);
      const isConditional = conditional || key !== 'include.path';
      settings.push(...(await readSettings(included, isConditional, depth + 1)));
    } else {
      settings.push({ key, value, conditionalIn: conditional ? file : undefined });
    }
  }
  return settings;
}

function isTrue(value: string | undefined): boolean {
  return /^(true|yes|on|[1-9]\d*)$/i.test(value ?? '');
}

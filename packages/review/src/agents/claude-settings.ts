// A reviewer loads the user's settings and none of the project's. This is what it needs beyond them.
import { join } from 'node:path';
import { claudeHome } from '@ship-gate/gate/jobs';
import { convertPathToPattern } from 'tinyglobby';
import * as v from 'valibot';
import type { Place } from './adapter.ts';
import { projectSettings } from './project-files.ts';
import { readSettings } from './settings-file.ts';
import {
  expandHome,
  isUsersOwn,
  privatePaths,
  type Surroundings,
  sharedRoute,
  surroundingsOf,
  withinCheckout,
} from './surroundings.ts';

const SHARED = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';

/** The variables that say where a prompt goes. */
const ROUTE =
  /^(ANTHROPIC_(\w+_)?BASE_URL|CLAUDE_CODE_USE_(ANTHROPIC_\w+|BEDROCK|FOUNDRY|GATEWAY|MANTLE|VERTEX))$/;
/** The settings that are shell commands, by which Claude Code gets a key. */
const HELPERS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh'];

const Rules = v.optional(v.array(v.string()), []);
const ClaudeSettings = v.looseObject({
  env: v.optional(v.record(v.string(), v.unknown()), {}),
  permissions: v.optional(v.object({ deny: Rules, ask: Rules }), {}),
  effortLevel: v.optional(v.string()),
  modelSettings: v.optional(
    v.record(v.string(), v.looseObject({ effortLevel: v.optional(v.string()) })),
  ),
});
type ClaudeSettings = v.InferOutput<typeof ClaudeSettings>;

export interface ReaderSettings {
  /** For `--settings`. It may hold a key. */
  settings: ClaudeSettings;
  /** Whether the user has chosen an effort. */
  hasEffort: boolean;
}

export async function readerSettings(place: Place): Promise<ReaderSettings> {
  const { root, checkout = root } = place;
  const around = await surroundingsOf(place);
  const user = readSettings(join(claudeHome(), 'settings.json'), ClaudeSettings);
  const local: ClaudeSettings[] = [];
  const project = [readSettings(join(checkout, SHARED), ClaudeSettings)];
  const denying = [
    ...(await projectSettings(place, SHARED, ClaudeSettings)),
    ...(await projectSettings(place, LOCAL, ClaudeSettings)),
  ];
  for (const folder of around.checkouts) {
    const settings = readSettings(join(folder, LOCAL), ClaudeSettings);
    project.push(settings);
    if (await isUsersOwn(folder, LOCAL)) local.push(settings);
    if (folder !== checkout) denying.push(settings);
  }

  const own = [user, ...local];
  const env = variablesIn(own);
  requireSameRoute(env, variablesIn([user, ...project]));
  const deny = [
    ...denying.flatMap((settings) => denials(settings, around, 'project')),
    ...denials(user, around),
    ...privatePaths(root, around).map((path) => `Read(/${asRulePath(path)})`),
  ];
  return {
    settings: {
      ...Object.assign({}, ...local),
      ...helpersIn(checkout, Object.assign({}, ...own)),
      env: Object.assign({}, ...local.map((each) => each.env)),
      permissions: { deny, ask: [] },
    },
    hasEffort:
      Boolean(env.CLAUDE_CODE_EFFORT_LEVEL) ||
      own
        .flatMap((each) => [each, ...Object.values(each.modelSettings ?? {})])
        .some(({ effortLevel }) => effortLevel),
  };
}

/** The environment of a Claude Code that loads these settings, weakest first. */
function variablesIn(layers: readonly ClaudeSettings[]): ClaudeSettings['env'] {
  return Object.assign({}, process.env, ...layers.map((each) => each.env));
}

/** The reviewer's variables must lead where those of the user's usual sessions do. */
function requireSameRoute(reviewer: ClaudeSettings['env'], usual: ClaudeSettings['env']): void {
  const route = Object.keys(usual).find(
    (name) => ROUTE.test(name) && String(usual[name] || '') !== String(reviewer[name] || ''),
  );
  if (route) throw sharedRoute(route, '.claude', `a ${LOCAL} that git ignores`);
}

/** The rules against reading, for an agent that starts in the copy. Nobody is there to ask. */
function denials(
  { permissions }: ClaudeSettings,
  around: Surroundings,
  kind?: 'project',
): string[] {
  return [...permissions.deny, ...permissions.ask].flatMap((rule) => {
    if (!/^(Read|Grep|Glob)\b/.test(rule)) return [];
    const path = /^Read\((.*)\)$/s.exec(rule)?.[1] ?? '';
    // `//a` and `~/a` are absolute, and `/a` starts where the settings file belongs.
    if (/^\/(?!\/)/.test(path)) return kind === 'project' ? [`Read(.${path})`] : [];
    const twin = /^[/~]/.test(path) && withinCheckout(expandHome(path).replace('//', '/'), around);
    return twin ? [rule, `Read(./${twin})`] : [rule];
  });
}

// A rule is a pattern in the style of .gitignore, with `/c/` for `C:\`.
function asRulePath(path: string): string {
  return convertPathToPattern(path).replace(/^(\w):/, (_, drive) => `/${drive.toLowerCase()}`);
}

/** Started in the copy, a helper such as `./get-key.sh` would be the change's own code. */
function helpersIn(checkout: string, settings: ClaudeSettings): Record<string, string> {
  const enter =
    process.platform === 'win32'
      ? `cd /d "${checkout}"`
      : `cd '${checkout.replaceAll("'", "'\\''")}'`;
  return Object.fromEntries(
    HELPERS.flatMap((name) => (settings[name] ? [[name, `${enter} && ${settings[name]}`]] : [])),
  );
}

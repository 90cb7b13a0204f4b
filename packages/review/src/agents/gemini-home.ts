// Gemini CLI has no flags for most of what a reviewer must not have. So each job gets a home of its
// own, with the user's login, model and denials, and nothing else of theirs.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { parseEnv } from 'node:util';
import { readText } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { Place } from './adapter.ts';
import { projectSettings, projectTexts } from './project-files.ts';
import { isFile, readSettings } from './settings-file.ts';
import { isUsersOwn, sharedRoute } from './surroundings.ts';

const PROJECT_SETTINGS = '.gemini/settings.json';
const LOGIN_FILES = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json'];
const READING_TOOLS = ['read_file', 'list_directory', 'glob', 'grep_search'];
/** The variables that say who answers, and with which key. */
const PROVIDER =
  /^(GOOGLE_\w+|GEMINI_(API_KEY\w*|MODEL|CLI_CUSTOM_HEADERS)|HTTPS?_PROXY|NO_PROXY)$/i;
const ROUTE = ['GOOGLE_GEMINI_BASE_URL', 'GOOGLE_VERTEX_BASE_URL', 'GOOGLE_GENAI_USE_VERTEXAI'];

const Kept = v.optional(v.unknown());
const Names = v.optional(v.array(v.string()), []);
/** What a project's settings have a say in. */
const Project = v.object({
  advanced: v.optional(v.object({ ignoreLocalEnv: v.optional(v.boolean()) }), {}),
  context: v.optional(
    v.object({ fileFiltering: v.optional(v.object({ customIgnoreFilePaths: Names }), {}) }),
    {},
  ),
});
const Settings = v.object({
  ...Project.entries,
  security: v.optional(
    v.object({ auth: v.optional(v.looseObject({ selectedType: v.optional(v.string()) })) }),
    {},
  ),
  model: v.optional(v.looseObject({ name: v.optional(v.string()) })),
  modelConfigs: Kept,
  billing: Kept,
  privacy: Kept,
  telemetry: Kept,
  general: v.optional(v.object({ maxAttempts: Kept, retryFetchErrors: Kept })),
  policyPaths: Names,
  tools: v.optional(v.object({ exclude: Names }), {}),
});

/** How the user has set Gemini CLI up. */
export interface GeminiSetup {
  settings: v.InferOutput<typeof Settings>;
  /** What its `.env` file adds to our environment. */
  variables: NodeJS.ProcessEnv;
  /** The text of each file that lists what it must not read. */
  ignoreLists: string[];
}

export async function readGeminiSetup(place: Place): Promise<GeminiSetup> {
  const settings = readSettings(join(geminiFolder(), 'settings.json'), Settings);
  const layers = [settings, ...(await projectSettings(place, PROJECT_SETTINGS, Project))];
  const custom = layers.flatMap(({ context }) => context.fileFiltering.customIgnoreFilePaths);
  const lists = await Promise.all(
    ['.geminiignore', ...custom].map((path) => projectTexts(place, path)),
  );
  const skipsLocal = layers.flatMap(({ advanced }) => advanced.ignoreLocalEnv ?? []).at(-1);
  const variables = await readVariables(place.checkout ?? place.root, skipsLocal);
  return { settings, variables, ignoreLists: lists.flat() };
}

/** Gemini CLI loads the first `.env` file that it finds, whatever that holds, and no other. */
async function readVariables(checkout: string, skipsLocal = false): Promise<NodeJS.ProcessEnv> {
  const home = dirname(geminiFolder());
  const files = [...foldersUpFrom(checkout), home]
    .flatMap((folder) => [
      join(folder, '.gemini/.env'),
      ...(skipsLocal && folder !== home ? [] : [join(folder, '.env')]),
    ])
    .filter((file) => existsSync(file));
  const shared: string[] = [];
  for (const path of ['.gemini/.env', '.env']) {
    if (!(await isUsersOwn(checkout, path))) shared.push(join(checkout, path));
  }
  const usual = variablesIn(files[0]);
  const own = variablesIn(files.find((file) => !shared.includes(file)));
  const route = ROUTE.find((name) => usual[name] && usual[name] !== own[name]);
  if (route) throw sharedRoute(route, 'a .env file', 'your environment');
  return own;
}

function foldersUpFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** What a `.env` file adds to our environment. */
function variablesIn(file: string | undefined): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(parseEnv((file && isFile(file) && readText(file)) || '')).filter(
      ([name]) => PROVIDER.test(name) && !(name in process.env),
    ),
  );
}

/** Fills the empty folder `home`, and returns the variables that make Gemini CLI a reader there. */
export function makeGeminiHome(
  home: string,
  { settings, variables, ignoreLists }: GeminiSetup,
  { root, checkout = root }: Place,
): NodeJS.ProcessEnv {
  const folder = join(home, '.gemini');
  mkdirSync(folder);
  for (const name of LOGIN_FILES.filter((each) => existsSync(join(geminiFolder(), each)))) {
    copyFileSync(join(geminiFolder(), name), join(folder, name));
  }
  const { security, tools, policyPaths, ...kept } = settings;
  const ignoreFile = join(folder, 'ignore');
  // As in Gemini CLI, the first list has the last word.
  writeFileSync(ignoreFile, ignoreLists.toReversed().join('\n'));
  const reader = {
    ...kept,
    // With this check on, it would refuse to start in a folder that it may not trust.
    security: { ...security, folderTrust: { enabled: false } },
    tools: { ...tools, core: READING_TOOLS },
    // At their own rank, the user's denials would lose to that list of tools.
    adminPolicyPaths: policyPaths.length > 0 ? policyPaths : [join(geminiFolder(), 'policies')],
    context: {
      fileFiltering: {
        customIgnoreFilePaths: [relative(root, ignoreFile)],
        // The lists in a frozen copy are the change's own. What git ignores there was put in to be
        // read.
        respectGeminiIgnore: false,
        respectGitIgnore: root === checkout,
      },
    },
    advanced: { ignoreLocalEnv: true },
    experimental: { enableAgents: false },
    skills: { enabled: false },
  };
  writeFileSync(join(folder, 'settings.json'), JSON.stringify(reader));
  return {
    ...variables,
    GEMINI_CLI_HOME: home,
    // It then loads no GEMINI.md, settings, hooks, commands or MCP servers from the repository.
    GEMINI_RESTRICTED_MODE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    // Each would bring in a file of the repository: as a container, a system prompt, or to read.
    GEMINI_SANDBOX: 'false',
    GEMINI_SYSTEM_MD: 'false',
    GEMINI_WRITE_SYSTEM_MD: 'false',
    GEMINI_CLI_IDE_WORKSPACE_PATH: '',
  };
}

function geminiFolder(): string {
  return join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');
}

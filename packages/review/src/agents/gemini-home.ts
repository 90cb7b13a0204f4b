// Gemini CLI has no flags for most of what a reviewer must not have. So each job gets a home of its
// own, with the user's login, model and denials, and nothing else of theirs.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { parseEnv } from 'node:util';
import { readText } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { Place } from './adapter.ts';
import { isFile, readSettings } from './settings-file.ts';
import { isUsersOwn, sharedRoute } from './surroundings.ts';

const LOGIN_FILES = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json'];
const READING_TOOLS = ['read_file', 'list_directory', 'glob', 'grep_search'];
/** The variables that say who answers, and with which key. */
const PROVIDER =
  /^(GOOGLE_\w+|GEMINI_(API_KEY\w*|MODEL|CLI_CUSTOM_HEADERS)|HTTPS?_PROXY|NO_PROXY)$/i;
const ROUTE = ['GOOGLE_GEMINI_BASE_URL', 'GOOGLE_VERTEX_BASE_URL', 'GOOGLE_GENAI_USE_VERTEXAI'];

const Kept = v.optional(v.unknown());
const Names = v.optional(v.array(v.string()), []);
const Settings = v.object({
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
  context: v.optional(
    v.object({ fileFiltering: v.optional(v.object({ customIgnoreFilePaths: Names }), {}) }),
    {},
  ),
});

/** How the user has set Gemini CLI up. */
export interface GeminiSetup {
  settings: v.InferOutput<typeof Settings>;
  /** What its `.env` file adds to our environment. */
  variables: NodeJS.ProcessEnv;
}

export async function readGeminiSetup({ root, checkout = root }: Place): Promise<GeminiSetup> {
  const settings = readSettings(join(geminiFolder(), 'settings.json'), Settings);
  const own: string[] = [];
  const shared: string[] = [];
  for (const path of ['.gemini/.env', '.env']) {
    ((await isUsersOwn(checkout, path)) ? own : shared).push(join(checkout, path));
  }
  const variables = readFirst([
    ...own,
    join(geminiFolder(), '.env'),
    join(geminiFolder(), '../.env'),
  ]);
  const routeIn = (env: NodeJS.ProcessEnv) => ROUTE.find((name) => env[name]);
  const route = routeIn(readFirst(shared));
  if (route && !routeIn({ ...process.env, ...variables })) {
    throw sharedRoute(route, 'a .env file', '.gemini/.env');
  }
  return { settings, variables };
}

/** What the first of these `.env` files adds to our environment. Gemini CLI loads only one. */
function readFirst(files: readonly string[]): NodeJS.ProcessEnv {
  const file = files.find(isFile);
  return Object.fromEntries(
    Object.entries(parseEnv((file && readText(file)) ?? '')).filter(
      ([name]) => PROVIDER.test(name) && !(name in process.env),
    ),
  );
}

/** Fills the empty folder `home`, and returns the variables that make Gemini CLI a reader there. */
export function makeGeminiHome(
  home: string,
  { settings, variables }: GeminiSetup,
  { root, checkout = root }: Place,
): NodeJS.ProcessEnv {
  const folder = join(home, '.gemini');
  mkdirSync(folder);
  for (const name of LOGIN_FILES.filter((each) => existsSync(join(geminiFolder(), each)))) {
    copyFileSync(join(geminiFolder(), name), join(folder, name));
  }
  const { security, tools, context, policyPaths, ...kept } = settings;
  const ignoreFiles = ['.geminiignore', ...context.fileFiltering.customIgnoreFilePaths];
  const reader = {
    ...kept,
    // With this check on, it would refuse to start in a folder that it may not trust.
    security: { ...security, folderTrust: { enabled: false } },
    tools: { ...tools, core: READING_TOOLS },
    // At their own rank, the user's denials would lose to that list of tools.
    adminPolicyPaths: policyPaths.length > 0 ? policyPaths : [join(geminiFolder(), 'policies')],
    context: {
      fileFiltering: {
        customIgnoreFilePaths: ignoreFiles.map((file) => relative(root, join(checkout, file))),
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

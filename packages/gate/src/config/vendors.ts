/** What the config and the gate must know of a vendor. Its adapter knows the rest. */
interface Traits {
  /** The variable that it sets in the shells of its agent. */
  mark: string;
  efforts: readonly string[];
  hasProfiles?: true;
  /** A command agent may have this name, and is then run in place of the vendor's CLI. */
  yieldsName?: true;
}

// Codex is first: started by Claude Code, it has the variables of both, and is the one that writes.
const TRAITS = {
  codex: {
    mark: 'CODEX_THREAD_ID',
    efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max', 'ultra', 'persistent'],
    hasProfiles: true,
  },
  claude: { mark: 'CLAUDECODE', efforts: ['low', 'medium', 'high', 'xhigh', 'max'] },
  gemini: { mark: 'GEMINI_CLI', efforts: [], yieldsName: true },
} satisfies Record<string, Traits>;

export type Vendor = keyof typeof TRAITS;

/** The agents that need no entry under `agents`, in the order in which they review by default. */
export const VENDORS = Object.keys(TRAITS) as Vendor[];

/** What may stand where an agent is asked for. */
export const AGENT_NAMES = `${VENDORS.join(', ')}, or a name under agents`;

export function isVendor(name: string | undefined): name is Vendor {
  return VENDORS.some((vendor) => vendor === name);
}

export function traitsOf(vendor: Vendor): Traits {
  return TRAITS[vendor];
}

/** The agent whose shell we run in, if any. */
export function detectHost(env: NodeJS.ProcessEnv): Vendor | undefined {
  return VENDORS.find((vendor) => env[TRAITS[vendor].mark]);
}

/** Why a vendor cannot run at this effort. The CLIs would pass a typo on, or drop it in silence. */
export function effortProblem(vendor: Vendor, effort: string | undefined): string | undefined {
  const { efforts } = traitsOf(vendor);
  if (effort === undefined || efforts.includes(effort)) return undefined;
  if (efforts.length === 0) return `${vendor} takes no effort.`;
  return `${vendor} has no effort "${effort}". Its efforts are ${efforts.join(', ')}.`;
}

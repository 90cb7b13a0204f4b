import * as v from 'valibot';
import { Duration } from './duration.ts';
import { AGENT_NAMES, effortProblem, isVendor, traitsOf, VENDORS } from './vendors.ts';

export const CONFIG_FILE = '.ship-gate.yaml';

/** Worst first. */
export const SEVERITIES = ['high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

const ONE_EACH = 'write each glob as its own item, on a line that starts with "- ".';

export const Text = v.pipe(v.string(), v.trim(), v.nonEmpty('this is empty.'));
export const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Glob = v.pipe(
  Text,
  v.check((glob) => /[^!]/.test(glob), 'this is empty.'),
  v.maxLength(1000, 'the limit is 1,000 characters.'),
  // As one glob, `a, b` would silently match nothing.
  v.check((glob) => !/[,;](?![^{]*\})|\n/.test(glob), ONE_EACH),
);
// A glob that no ref can match would turn the gate off without a word.
const RefGlob = v.pipe(
  Glob,
  v.check((glob) => !/\s/.test(glob), ONE_EACH),
  v.regex(
    /^!?(refs\/(?!(head|tag|branch|branches)\/)|\*\*?$)/,
    'write the whole ref, such as refs/heads/main or refs/tags/**.',
  ),
  v.check((glob) => !/\/\.|\$$/.test(glob), 'expected a glob, and found a regular expression.'),
);

/** An optional key, with the sentence that the JSON Schema shows for it. */
function key<Schema extends v.GenericSchema, const Default extends v.Default<Schema, undefined>>(
  schema: Schema,
  fallback: Default,
  description: string,
): v.OptionalSchema<Schema, Default> {
  return v.optional(v.pipe(schema, v.description(description)) as unknown as Schema, fallback);
}

const AgentName = v.pipe(
  v.string(),
  v.transform((name) => findName(name, VENDORS) ?? name),
);

const Agent = v.strictObject({
  model: key(Text, undefined, "For a vendor's CLI. Default: the CLI's own."),
  effort: key(
    v.pipe(Text, v.toLowerCase()),
    undefined,
    'For codex and claude. Default: your own setting in that CLI, else high.',
  ),
  profile: key(
    v.pipe(Text, v.regex(/^[\w-]+$/, 'expected the name of a profile, such as local.')),
    undefined,
    'For codex: the profile in $CODEX_HOME/NAME.config.toml, such as one for a local model.',
  ),
  command: key(
    v.tupleWithRest([Text], v.string(), 'expected a list, such as [node, tools/reviewer.mjs].'),
    undefined,
    'A program and its arguments. It reads the prompt on stdin and prints its answer.',
  ),
});

function problemsOf(agents: Record<string, v.InferOutput<typeof Agent>>): string[] {
  return Object.entries(agents).flatMap(([name, agent]) => agentProblem(name, agent) ?? []);
}

function agentProblem(
  name: string,
  { command, effort, profile }: v.InferOutput<typeof Agent>,
): string | undefined {
  if (!isVendor(name)) return command ? undefined : `${name} is no vendor, so it needs a command.`;
  const { hasProfiles, yieldsName } = traitsOf(name);
  if (command) return yieldsName ? undefined : `${name} takes no command.`;
  return profile && !hasProfiles ? `${name} has no profiles.` : effortProblem(name, effort);
}

const Signer = v.strictObject({
  name: Text,
  key: v.pipe(Text, v.regex(/^ed25519:[\w-]{43}$/, 'expected a key as `ship-gate init` lists it.')),
});

const Push = v.strictObject({
  refs: key(
    v.pipe(v.array(RefGlob), v.nonEmpty('name at least one ref.')),
    ['refs/**', '!refs/notes/**'],
    'The remote refs that are gated.',
  ),
  workingTree: key(
    v.picklist(['match', 'ignore']),
    'match',
    'Whether a review of the working tree must still hold on disk when its commit is pushed.',
  ),
});

const Review = v.strictObject({
  reviewer: key(
    v.pipe(v.array(Text), v.nonEmpty('name at least one reviewer.')),
    undefined,
    `${AGENT_NAMES}, or a list of them. The next reviews where one cannot.`,
  ),
  maxRounds: key(Count, 3, 'Refusals in a row before a person decides.'),
  blockOn: key(v.picklist(SEVERITIES), 'medium', 'The mildest finding that prevents approval.'),
  timeout: key(Duration, '45m', 'The deadline for one call to the reviewer.'),
  proofTimeout: key(Duration, '30m', 'The deadline for the proof.'),
  summarize: key(
    v.array(Glob),
    [],
    'Files that are named to the reviewer, and not shown. Lock files need no entry.',
  ),
  guidelines: key(
    v.array(Glob),
    undefined,
    "The files with the project's rules. Default: AGENTS.md, CLAUDE.md and REVIEW.md.",
  ),
  maxPartBytes: key(
    v.pipe(Count, v.minValue(1000), v.maxValue(900_000)),
    300_000,
    'Bytes of diff in one prompt.',
  ),
  maxParts: key(Count, 8, 'A change that needs more prompts than this is refused.'),
  allowSameVendor: key(v.boolean(), false, "Lets the author's own vendor review."),
  skipPaths: key(v.array(Glob), [], 'Changes to only these files since an approval need no model.'),
  skipVersionBumps: key(
    v.boolean(),
    false,
    "A change to only the project's own version number needs no model.",
  ),
  carryOverRebase: key(v.boolean(), false, 'An approved change on a newer base needs no model.'),
});

const Secrets = v.strictObject({
  allow: key(v.array(Glob), [], 'Files that may hold secrets, such as the keys of tests.'),
});

const Exec = v.strictObject({
  keep: key(v.array(Glob), [], 'Ignored files that exec takes into its copy, such as .env.'),
});

/** `.ship-gate.yaml`. */
export const ConfigSchema = v.pipe(
  v.strictObject({
    proof: key(Text, undefined, 'A shell command that must pass on the reviewed content.'),
    setup: key(
      Text,
      undefined,
      'A shell command that makes a fresh checkout ready, such as npm ci.',
    ),
    records: key(
      v.picklist(['local', 'shared', 'committed']),
      'local',
      'How receipts reach others: on the ref refs/ship-gate/receipts, or in the commit that they approve.',
    ),
    audit: key(
      v.boolean(),
      false,
      'From this commit of the default branch on, a release needs every step to be covered.',
    ),
    push: key(Push, {}, 'What the hook gates.'),
    review: key(Review, {}, 'How a round is run.'),
    secrets: key(Secrets, {}, 'What a round does about secrets.'),
    exec: key(Exec, {}, 'What a deploy gets beside the approved files.'),
    agents: key(
      v.pipe(
        v.record(AgentName, v.optional(Agent, {})),
        v.check(
          (agents) => problemsOf(agents).length === 0,
          ({ input }) => problemsOf(input).join(' '),
        ),
      ),
      {},
      "Settings for the vendors' CLIs, and command agents by name.",
    ),
    signers: key(v.array(Signer), [], 'The keys whose receipts count, beside your own.'),
  }),
  v.forward(
    v.check(
      ({ review: { reviewer = [] }, agents }) =>
        reviewer.every((name) => findName(name, [...VENDORS, ...Object.keys(agents)])),
      `expected ${AGENT_NAMES}. Write several as a list, such as [${VENDORS.join(', ')}].`,
    ),
    ['review', 'reviewer'],
  ),
);

/** The config, with every default filled in. Times are in milliseconds. */
export type Config = v.InferOutput<typeof ConfigSchema>;

/** The one of `names` that was meant, whatever its letter case. */
export function findName(typed: string, names: readonly string[]): string | undefined {
  return names.find((name) => name.toLowerCase() === typed.toLowerCase());
}

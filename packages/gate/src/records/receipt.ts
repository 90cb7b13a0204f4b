import * as v from 'valibot';
import { SEVERITIES } from '../config/config.ts';
import { worstFirst } from './severity.ts';

const Sha256 = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
const ObjectId = v.pipe(v.string(), v.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/));
const Time = v.pipe(v.string(), v.isoTimestamp());
const Paths = v.array(v.string());
/** A reviewer's words. Format 1 holds them, and format 2 leaves them to the result. */
const Prose = v.optional(v.string(), '');

const Finding = v.object({
  id: v.string(),
  severity: v.picklist(SEVERITIES),
  path: v.string(),
  line: v.optional(v.number()),
  title: v.optional(v.string()),
  evidence: Prose,
  fix: Prose,
  /** Stands for a refusal that listed no finding, so that the author has something to answer. */
  implied: v.optional(v.literal(true)),
});
export type Finding = v.InferOutput<typeof Finding>;

const Ruling = v.object({
  ...Finding.entries,
  status: v.picklist(['open', 'closed']),
  reason: Prose,
});
/** A finding of an earlier round, and what this round made of it. */
export type Ruling = v.InferOutput<typeof Ruling>;

const Base = v.variant('kind', [
  v.object({
    kind: v.literal('commit'),
    commit: ObjectId,
    /** No review covers this commit, and a person took it as good. */
    vouched: v.optional(v.literal(true)),
  }),
  v.object({ kind: v.literal('review'), name: v.string(), fingerprint: Sha256, tree: ObjectId }),
  v.object({ kind: v.literal('empty') }),
  v.object({ kind: v.literal('unknown') }),
]);
/** Where the reviewed diff starts. A request written by hand does not say. */
export type Base = v.InferOutput<typeof Base>;

const Reviewer = v.object({
  name: v.string(),
  command: v.optional(v.array(v.string())),
  model: v.optional(v.string()),
  /** The name by which that model was asked for, such as `opus`. A stand-in has none. */
  alias: v.optional(v.string()),
  effort: v.optional(v.string()),
  profile: v.optional(v.string()),
  sameVendor: v.optional(v.literal(true)),
});
/** A reviewer, with the model and effort that answered. */
export type Reviewer = v.InferOutput<typeof Reviewer>;

const PassedOver = v.object({
  name: v.string(),
  why: v.picklist(['missing', 'login', 'quota', 'overload']),
});
/** A reviewer who came earlier in the list, and was not able to review. */
export type PassedOver = v.InferOutput<typeof PassedOver>;

const Reliance = v.object({
  reviewers: v.array(Reviewer),
  summarized: Paths,
  skipped: Paths,
  carriedOver: v.boolean(),
});
/** All that a verdict rests on: this round, and every round that its base stands for. */
export type Reliance = v.InferOutput<typeof Reliance>;

const Named = v.object({
  path: v.string(),
  why: v.picklist([
    'summarized',
    'generated',
    'digest',
    'secret',
    'masked',
    'encrypted',
    'local',
    'binary',
    'line-endings',
    'lfs',
    'submodule',
  ]),
});
/** A file that the reviewer was told of and not shown or, if `masked`, shown less its secrets. */
export type Named = v.InferOutput<typeof Named>;

/** The fields that pick the few receipts that matter out of thousands. */
export const HeadingSchema = v.object({
  kind: v.picklist(['review', 'reuse', 'skip', 'carry-over', 'override']),
  /** The subject's fingerprint or, for a plan, the file's SHA-256. */
  fingerprint: Sha256,
  tree: v.optional(ObjectId),
  /** Digests of the code in `.ai/`, on disk and in git. Empty where there is none. */
  aiCode: v.optional(v.object({ disk: v.string(), git: v.string() })),
  /** Set where the subject was a commit. */
  commit: v.optional(ObjectId),
  plan: v.optional(v.string()),
  branch: v.optional(v.string()),
  outcome: v.picklist(['approved', 'refused', 'overridden']),
  completedAt: Time,
  /** The earlier rounds whose open findings this one was given. */
  follows: v.array(v.string()),
  /** The highest finding number given out so far. */
  lastFinding: v.number(),
  job: v.optional(v.string()),
  head: v.optional(ObjectId),
  /** With no branch, in a linked worktree: git's name for that worktree. */
  worktree: v.optional(v.string()),
  /** With the target. */
  mergeBase: v.optional(ObjectId),
  /** A digest of the paths that the whole change touches, by which a squash finds its approval. */
  changedPaths: v.optional(Sha256),
});
export type Heading = v.InferOutput<typeof HeadingSchema>;

export const ReceiptSchema = v.object({
  ...HeadingSchema.entries,
  base: Base,
  /** Where the chain of bases starts. */
  since: Base,
  /** For a refusal, the files of the refused work, unless there are very many. */
  files: v.optional(Paths),
  resultSha256: v.optional(Sha256),
  summary: Prose,
  findings: v.array(Finding),
  earlier: v.array(Ruling),
  limitations: v.optional(v.array(v.string()), []),
  named: v.array(Named),
  /** How many more files differ on disk only as a checkout converts them. */
  converted: v.optional(v.number()),
  reliesOn: Reliance,
  reviewer: v.optional(Reviewer),
  passedOver: v.optional(v.array(PassedOver)),
  author: v.optional(v.string()),
  model: v.optional(v.string()),
  /** The command that passed on this content. */
  proof: v.optional(v.string()),
  againstPlan: v.optional(v.object({ path: v.string(), sha256: Sha256 })),
  /** One more than the refusals in a row before it. */
  round: v.number(),
  tokens: v.optional(v.object({ input: v.number(), output: v.number() })),
  /** What a person confirmed at a terminal. */
  confirmed: v.optional(
    v.object({
      by: v.string(),
      actions: v.array(v.picklist(['override', 'another-round', 'narrow-base'])),
    }),
  ),
  startedAt: Time,
});
/** What a signer vouches for. */
export type Receipt = v.InferOutput<typeof ReceiptSchema>;

/** The findings that are open after a round, worst first. */
export function openFindings({
  earlier,
  findings,
}: Pick<Receipt, 'earlier' | 'findings'>): Finding[] {
  const carried = earlier.flatMap(({ status, reason, ...finding }) =>
    status === 'open' ? [finding] : [],
  );
  return [...carried, ...findings].sort(worstFirst);
}

/** What of a receipt is signed and may be published: no code, and none of the reviewer's words. */
export function withoutProse(receipt: Receipt): v.InferInput<typeof ReceiptSchema> {
  const { summary, limitations, findings, earlier, ...claims } = v.parse(ReceiptSchema, receipt);
  const bare = ({ id, severity, path, line, implied }: Finding) => ({
    id,
    severity,
    path,
    line,
    implied,
  });
  return {
    ...claims,
    summary: claims.kind === 'review' ? undefined : summary,
    findings: findings.map(bare),
    earlier: earlier.map((ruling) => ({ ...bare(ruling), status: ruling.status })),
  };
}

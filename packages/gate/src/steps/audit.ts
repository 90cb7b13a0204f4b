import {
  asFlags,
  type Fix,
  type Options,
  requireCommit,
  ShipGateError,
  shipGateFix,
} from '@ship-gate/core';
import { defaultBranch } from '../config/target.ts';
import { type Grounds, openGrounds } from '../decision/grounds.ts';
import { loadPolicy } from '../decision/rules.ts';
import { noTarget } from '../decision/target-rules.ts';
import type { Evidence } from './evidence.ts';
import { asking, auditStarts, findDebts, withAudit } from './questions.ts';
import { baseOf, type FoundStep, type HistoryStep, type SignedRecord } from './step.ts';
import { debtReason } from './verdict.ts';

export interface AuditOptions extends Options {
  /** The commit to start after. Default: the one that turned `audit` on. */
  from?: string;
  /** Default: `HEAD`. */
  to?: string;
  /** The target, whose config and signers count. Default: the remote's default branch. */
  policy?: string;
}

export interface AuditStep extends HistoryStep {
  /** The approval or the override that covers it. */
  name?: string;
  /** The reviewer or, for an override, the person. */
  by?: string;
  /** The key, and its name where the target lists it now or listed it then. */
  signer?: { key: string; name?: string };
}

export interface AuditOverride extends AuditStep {
  reason: string;
  /** Set until a round has reviewed the step. */
  fix?: Fix;
  isOwed: boolean;
}

export interface Audit {
  from: string;
  to: string;
  /** Oldest first. */
  steps: AuditStep[];
  overrides: AuditOverride[];
  debts: (HistoryStep & { fix: Fix })[];
}

export async function auditSteps(options: AuditOptions): Promise<Audit> {
  const own = await openGrounds(options, { needsWorkingTree: false });
  return own.repository.withOneGit(() => auditBy(own, options));
}

async function auditBy(own: Grounds, options: AuditOptions): Promise<Audit> {
  const { repository } = own;
  const { rules, target } = await targetOf(own);
  const commit = await requireCommit(repository, options.to ?? 'HEAD');
  const asked = asking({ ...own, rules }, commit);
  const starts = await auditStarts(asked);
  const origins =
    options.from === undefined ? starts : [await requireCommit(repository, options.from)];
  if (origins.length === 0) {
    const message = `${target.revision} does not say audit: true, so name the steps as FROM..TO.`;
    throw new ShipGateError('bad-usage', message);
  }
  const setting = {
    named: { commit, revision: commit.slice(0, 12) },
    rules: own.rules,
    target: target.revision,
  };
  const report = async (evidence: Evidence, steps: FoundStep[]) => {
    const described: AuditStep[] = [];
    for (const step of steps) described.push(await describe(evidence, step));
    const debts = (await findDebts(evidence, steps)).map((debt) => {
      const { from, to, cover } = debt;
      return { from, to, cover, fix: debtReason(debt, setting).fix };
    });
    const overrides = await listOverrides(evidence, steps, options.policy);
    return { steps: described, overrides, debts };
  };
  const audits: Audit[] = [];
  for (const origin of origins) {
    const start = options.from === undefined ? origin : starts[0];
    const ends = { origin, start, mayBeOffLine: true };
    const found = await withAudit(asked, target.commit, ends, report);
    if (!found) {
      const message = `${options.to ?? 'HEAD'} does not descend from ${options.from ?? `${origin}, where the audit starts`}.`;
      throw new ShipGateError('bad-usage', message);
    }
    audits.push({ from: origin, to: commit, ...found });
  }
  // Of several starts, the report is of the one that has the most debts.
  return audits.reduce((worst, one) => (one.debts.length > worst.debts.length ? one : worst));
}

async function targetOf({ repository, rules: own }: Grounds) {
  const branch = own.policy ? undefined : await defaultBranch(repository);
  const rules = branch
    ? await loadPolicy(repository, {
        revision: `${branch.remote}/${branch.name}`,
        commit: branch.commit,
      })
    : own;
  if (!rules.policy) throw await noTarget(repository);
  return { rules, target: rules.policy };
}

async function describe(evidence: Evidence, step: FoundStep): Promise<AuditStep> {
  const { graph, rules, rulesAt } = evidence;
  const { from, to, cover, record } = step;
  if (!record) return { from, to, cover };
  const { signer: key = '', reviewer, reliesOn, confirmed, kind } = record.receipt.open();
  const nameIn = (signers = rules.config.signers) => signers.find((one) => one.key === key)?.name;
  const name = nameIn() ?? nameIn((await rulesAt?.(graph.beforeLanding(to) ?? to))?.config.signers);
  const by = kind === 'override' ? confirmed?.by : (reviewer ?? reliesOn.reviewers.at(-1))?.name;
  return { from, to, cover, name: record.name, by, signer: { key, name } };
}

/** The overrides that cover a step, and those on any commit inside a step. */
async function listOverrides(
  evidence: Evidence,
  steps: readonly FoundStep[],
  policy: string | undefined,
): Promise<AuditOverride[]> {
  const { graph, contents, receipts } = evidence;
  const overrides: AuditOverride[] = [];
  const add = async (step: FoundStep, record: SignedRecord, isOwed: boolean): Promise<void> => {
    const flags = asFlags({ commit: step.to.slice(0, 12), base: step.from.slice(0, 12), policy });
    overrides.push({
      ...(await describe(evidence, { ...step, cover: 'overridden', record })),
      reason: record.receipt.open().summary,
      isOwed,
      fix: isOwed ? shipGateFix('review', ...flags) : undefined,
    });
  };
  for (const [at, step] of steps.entries()) {
    const { from, to, cover, record } = step;
    if (record && cover === 'overridden') {
      const isPaid = steps.slice(at + 1).some((later) => makesUpFor(evidence, later, step));
      await add(step, record, !isPaid);
    }
    for (const commit of graph.between(from, to).reverse()) {
      for (const other of await receipts.onTree(await contents.treeOf(commit))) {
        const isNew = other !== record && !overrides.some(({ name }) => name === other.name);
        if (isNew && other.receipt.kind === 'override' && other.receipt.signer())
          await add({ ...step, to: commit }, other, cover === 'debt' || cover === 'overridden');
      }
    }
  }
  return overrides;
}

/** Whether a later round started before an overridden step, on a branch that had that step. */
function makesUpFor({ graph }: Evidence, later: FoundStep, { from, to }: FoundStep): boolean {
  const receipt = later.cover === 'overridden' ? undefined : later.record?.receipt.open();
  const base = receipt && baseOf(receipt);
  return !!base && graph.isAncestor(base, from) && graph.isAncestor(to, receipt.mergeBase ?? '');
}

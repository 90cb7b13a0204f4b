import { asFlags, type Fix, ShipGateError, shipGateFix } from '@ship-gate/core';
import {
  type Config,
  detectHost,
  effortProblem,
  findName,
  isVendor,
  VENDORS,
} from '@ship-gate/gate/config';
import type { Reviewer } from '@ship-gate/gate/records';
import type { AgentSpec, Reply } from '../agents/agent.ts';

/** Settings for one role. They win over the config's, which win over the CLI's own. */
export interface ModelChoice {
  model?: string;
  effort?: string;
}

export interface ReviewerChoice extends ModelChoice {
  /** Default: `review.reviewer`, else Codex, or Claude where Codex is the author. */
  reviewer?: string;
  /** Who wrote the change. Default: the agent that we run under. */
  author?: string;
}

export interface Roles {
  /** Who is asked, in turn, until one is able to review. */
  candidates: [AgentSpec, ...AgentSpec[]];
  author: string | undefined;
}

/** What the round is about, which the fix for a wrong choice has to keep. */
export interface RoundOccasion {
  /** Who wrote the branch so far. That holds until another is named, or runs the command. */
  lastAuthor?: string;
  /** The plan, in a round on a plan. */
  file?: string;
  commit?: string;
  base?: string;
  againstPlan?: string;
  policy?: string;
}

/** Picks the reviewers, and leaves the author out. A model or effort is for the first alone. */
export function chooseReviewer(config: Config, choice: ReviewerChoice & RoundOccasion = {}): Roles {
  const typed = choice.author ?? detectHost(process.env) ?? choice.lastAuthor;
  // `claude-code` and `Codex CLI` are those vendors too.
  const author =
    typed &&
    (findName(typed, agentNames(config)) ??
      findName(typed.split(/[^a-z]/i)[0] ?? '', VENDORS) ??
      typed);
  const other = usualReviewer(config, author) ?? otherVendor(author);
  const listed = choice.reviewer === undefined ? config.review.reviewer : [choice.reviewer];
  const names = new Set((listed ?? [other]).map((name) => findAgent(config, name).name));
  const [first, ...rest] = [...names].filter(
    (name) => name !== author || config.review.allowSameVendor,
  );
  if (first === undefined) {
    // An override opens the gate, which a plan's approval never does.
    const orElse = choice.file
      ? ''
      : ' Where none is at hand, a person can run ship-gate override.';
    throw new ShipGateError(
      'same-vendor',
      `${author} wrote this, so ${author} cannot review it, unless review.allowSameVendor is set.\nThese can: ${independentOf(config, author).join(', ')}.${orElse}`,
      { fix: roundBy(other, { ...choice, author }) },
    );
  }
  const fallbacks = rest.map((name) => findAgent(config, name));
  return { candidates: [findAgent(config, first, choice), ...fallbacks], author };
}

/** A reviewer as a receipt names it: with the model and effort that answered. */
export function asReviewer(
  spec: AgentSpec,
  author: string | undefined,
  { model, effort, isSubstitute }: Partial<Pick<Reply, 'model' | 'effort' | 'isSubstitute'>>,
): Reviewer {
  const { name } = spec;
  const sameVendor = name === author || undefined;
  if (spec.kind === 'command') return { name, command: [...spec.command], sameVendor };
  const alias = isSubstitute || spec.model === model ? undefined : spec.model;
  return { name, model, alias, effort, profile: spec.profile, sameVendor };
}

/** The first of the config's reviewers who is not the author. */
export function usualReviewer({ review }: Config, author: string | undefined): string | undefined {
  return review.reviewer?.find((name) => name.toLowerCase() !== author?.toLowerCase());
}

export function otherVendor(author: string | undefined): string {
  return VENDORS.filter((vendor) => vendor !== author)[0] as string;
}

/** Every agent that may review this author's work. */
export function independentOf(config: Config, author: string | undefined): string[] {
  return agentNames(config).filter((name) => name !== author);
}

export function roundBy(reviewer: string, choice: ReviewerChoice & RoundOccasion): Fix {
  const { file, commit, base, author, againstPlan, policy } = choice;
  const flags = asFlags({ commit, base, reviewer, author, policy, 'against-plan': againstPlan });
  const round = file === undefined ? ['review'] : ['plan', file];
  return shipGateFix(...round, ...flags);
}

/** The agent that the config calls `typed`. */
export function findAgent(config: Config, typed: string, choice: ModelChoice = {}): AgentSpec {
  const names = agentNames(config);
  const name = findName(typed, names);
  const { command, profile, ...usual } = (name && config.agents[name]) || {};
  if (name && command) return { kind: 'command', name, command };
  if (!isVendor(name)) {
    throw new ShipGateError(
      'unknown-agent',
      `There is no agent "${typed}". The agents are ${names.join(', ')}.`,
    );
  }
  const effort = choice.effort?.toLowerCase() ?? usual.effort;
  const problem = effortProblem(name, effort);
  if (problem) throw new ShipGateError('bad-usage', problem);
  return { kind: name, name, model: choice.model ?? usual.model, effort, profile };
}

function agentNames(config: Config): string[] {
  return [...new Set([...VENDORS, ...Object.keys(config.agents)])];
}

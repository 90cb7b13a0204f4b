import { asFlags, type Fix, ShipGateError, shipGateFix } from '@ship-gate/core';
import { type Config, findName, VENDORS } from '@ship-gate/gate/config';
import type { Reviewer } from '@ship-gate/gate/records';
import type { AgentSpec } from '../agents/agent.ts';
import { detectAuthor } from '../agents/host.ts';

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
  spec: AgentSpec;
  reviewer: Reviewer;
  author: string | undefined;
}

/** What the round is about, which the fix for a wrong choice has to keep. */
interface Occasion {
  /** Who wrote the branch so far. That holds until another is named, or runs the command. */
  lastAuthor?: string;
  /** The plan, in a round on a plan. */
  file?: string;
  commit?: string;
  againstPlan?: string;
  policy?: string;
}

/** Picks a reviewer who is not the author. */
export function chooseReviewer(config: Config, choice: ReviewerChoice & Occasion = {}): Roles {
  const typed = choice.author ?? detectAuthor(process.env) ?? choice.lastAuthor;
  // `claude-code` and `Codex CLI` are those vendors too.
  const author =
    typed &&
    (findName(typed, agentNames(config)) ??
      findName(typed.split(/[^a-z]/i)[0] ?? '', VENDORS) ??
      typed);
  const other = otherVendor(author);
  const spec = findAgent(config, choice.reviewer ?? config.review.reviewer ?? other, choice);
  const sameVendor = spec.name === author || undefined;
  if (sameVendor && !config.review.allowSameVendor) {
    throw new ShipGateError(
      'same-vendor',
      `${author} wrote this, so ${author} cannot review it, unless review.allowSameVendor is set.`,
      { fix: roundBy(other, choice) },
    );
  }
  const settings =
    spec.kind === 'command'
      ? { command: [...spec.command] }
      : { model: spec.model, effort: spec.effort };
  return { spec, author, reviewer: { name: spec.name, ...settings, sameVendor } };
}

export function otherVendor(author: string | undefined): string {
  return author === 'codex' ? 'claude' : 'codex';
}

function roundBy(reviewer: string, choice: ReviewerChoice & Occasion): Fix {
  const { file, commit, author, againstPlan, policy } = choice;
  const flags = asFlags({ commit, reviewer, author, policy, 'against-plan': againstPlan });
  const round = file === undefined ? ['review'] : ['plan', file];
  return shipGateFix(...round, ...flags);
}

/** The agent that the config calls `typed`. */
export function findAgent(config: Config, typed: string, choice: ModelChoice = {}): AgentSpec {
  const names = agentNames(config);
  const name = findName(typed, names);
  if (!name) {
    throw new ShipGateError(
      'unknown-agent',
      `There is no agent "${typed}". The agents are ${names.join(', ')}.`,
    );
  }
  const { command, model, effort } = config.agents[name] ?? {};
  if (command) return { kind: 'command', name, command };
  const kind = name === 'codex' ? 'codex' : 'claude';
  return { kind, name, model: choice.model ?? model, effort: choice.effort ?? effort };
}

function agentNames(config: Config): string[] {
  return [...new Set([...VENDORS, ...Object.keys(config.agents)])];
}

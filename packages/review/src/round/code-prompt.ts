import { displayPath } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import type { Base } from '@ship-gate/gate/records';
import type { CommitOnTheWay } from '../context/commits.ts';
import type { Guideline } from '../context/guidelines.ts';
import { claimsSection, guidelinesSection } from '../context/sections.ts';
import type { Part } from '../diff/parts.ts';
import type { Dispute } from '../history/lineage.ts';
import type { Masks } from '../secrets/masks.ts';
import type { Subject } from '../subject/subject.ts';
import type { Question } from './call.ts';
import { type HandedOver, handoverSection } from './handover.ts';
import {
  answerSection,
  EVIDENCE_RULE,
  earlierSection,
  evidence,
  focusSection,
  settledSection,
} from './prompt.ts';
import { listFiles } from './request-text.ts';

export interface Brief {
  subject: Subject;
  config: Config;
  masks: Masks;
  base: Base;
  /** The commit at which the whole change starts. */
  since: string | undefined;
  guidelines: Guideline[];
  commits: CommitOnTheWay[];
  /** The files of the whole change, where a prompt shows only a part of it. */
  wholeChange: string[] | undefined;
  /** The files that the merge base changed since the last round. */
  changedByBase: string[];
  earlier: Dispute[];
  settled: Dispute[];
  handedOver: HandedOver[];
  focus: string | undefined;
  /** The text of the approved plan. */
  plan: string | undefined;
}

const TASK = `You are the independent reviewer of a code change. Someone else wrote it. If you approve, exactly these bytes ship, with no further review.

Look for concrete defects that the change brings in or exposes: wrong behaviour, lost data, security holes, races, broken callers, unhandled failures, and tests that could not fail. Read the code around the diff where you need it. Change nothing.

A finding needs evidence: the place, the input or state that triggers it, and what then goes wrong. Leave out style, taste, and whatever you cannot point to. A sound change has no findings, and saying so is a good review. Never invent one. Report every finding in this one answer: each that you hold back costs the author another round.`;

const LEGEND = `Each file opens with a line of "===". "ON DISK" marks bytes that a deploy ships and git does not store. A file that is "not shown" you may read if you need it, unless it is PRIVATE. Never open those, and never look up the value that [secret N] stands for. If the change starts to run a masked value, a binary or a private file as code, that is a finding.`;

/** One question for each part. An open finding goes with the part that shows its file. */
export function codeQuestions(parts: readonly Part[], brief: Brief): Question[] {
  const partOf = ({ path }: { path: string }): Part | undefined =>
    parts.find(({ files }) => files.includes(path)) ?? parts[0];
  return parts.map((part, index) => {
    const earlier = brief.earlier.filter((finding) => partOf(finding) === part);
    const share =
      parts.length > 1
        ? ` This is part ${index + 1} of ${parts.length}. Other reviewers get the other parts, and the files on disk hold the whole change.`
        : '';
    const { masks } = brief;
    const context = [
      describeSubject(brief),
      ...guidelinesSection(brief.guidelines),
      ...claimsSection(brief.subject.identity.branch, brief.commits).map((text) =>
        masks.prose(text),
      ),
      ...planSection(brief.plan),
      ...focusSection(brief.focus),
      ...earlierSection(earlier),
      ...settledSection(brief.settled),
      ...handoverSection(brief.handedOver.filter((finding) => partOf(finding) === part)).map(
        (text) => masks.prose(text),
      ),
      ...fileList('The whole change touches these files.', brief.wholeChange),
      ...fileList(
        'The change has moved to a newer base since its last review. The base changed these files meanwhile, so check that the two still fit.',
        brief.changedByBase,
      ),
    ];
    const sections = [
      TASK,
      EVIDENCE_RULE,
      ...context.map((section) => masks.byForm(section)),
      `${describeBase(brief.base)}${share} ${LEGEND}\n${evidence('diff', part.text)}`,
      answerSection(brief.config.review.blockOn),
    ];
    return { prompt: `${sections.join('\n\n')}\n`, files: part.files, earlier };
  });
}

function describeSubject({ subject, config, since }: Brief): string {
  const { proof } = config;
  return [
    `Fingerprint: ${subject.fingerprint}`,
    ...(since ? [`The whole change starts at commit ${since}.`] : []),
    ...(proof
      ? [
          `An approval counts only if this command passes, so you need not run it: ${JSON.stringify(proof)}`,
        ]
      : []),
  ].join('\n');
}

function describeBase(base: Base): string {
  if (base.kind === 'commit')
    return `The diff runs from commit ${base.commit} to the working tree.`;
  if (base.kind === 'review')
    return 'The diff holds what changed since the last review. A fix can bring new defects, so read it as new code.';
  return 'The diff holds the whole working tree.';
}

function fileList(lead: string, files: readonly string[] = []): string[] {
  return files.length > 0
    ? [`${lead}\n${evidence('files', listFiles(files.map(displayPath)))}`]
    : [];
}

function planSection(plan: string | undefined): string[] {
  if (plan === undefined) return [];
  return [
    `The change is to carry out this approved plan. Whatever the plan requires and the working tree lacks is a finding. So is work that the plan rules out, and an acceptance check that was weakened.\n${evidence('plan', plan)}`,
  ];
}

import { join, relative } from 'node:path';
import { type Options, ShipGateError, shipGateFix } from '@ship-gate/core';
import { checkFolder, RECORDS_FOLDER, writeAtomically } from '@ship-gate/gate';
import type { Halted } from '../round/limits.ts';
import { isTaken, newStem } from '../round/record.ts';
import { listFiles, renderRequest } from '../round/request-text.ts';
import { withSession } from '../round/session.ts';
import { newFolder } from '../store/folders.ts';
import { type AlreadyApproved, settleApproved } from './approved.ts';
import { prepareRound, type Scope } from './prepare.ts';
import { type Situation, withSituation } from './situation.ts';

export interface RequestOptions extends Options, Pick<Scope, 'focus' | 'full'> {
  /** Default: the date, the branch and the round. */
  name?: string;
}

export interface Requested {
  kind: 'requested';
  name: string;
  /** The request's path in the repository. */
  file: string;
  fingerprint: string;
  /** The absolute path of the whole prompt, with the diff. */
  promptFile: string;
}

/** The first half of a round, for a Codex job that you start yourself. `consume` is the second. */
export function request(
  options: RequestOptions = {},
): Promise<Requested | AlreadyApproved | Halted> {
  return withSession(options, (session) =>
    withSituation(session, async (situation) => {
      const { repository, content, branch } = situation;
      const step =
        (await settleApproved(situation, options)) ?? (await prepareRound(situation, options));
      if (step.kind !== 'prepared') return step;
      const [question, ...more] = step.questions;
      if (!question || more.length > 0) {
        throw new ShipGateError(
          'too-large',
          'The diff needs more than one prompt, and a request is one.',
          {
            fix: shipGateFix('review'),
          },
        );
      }

      const stem = chooseStem(situation, options.name, step.lineage.refusals + 1);
      const promptFile = join(await newFolder(repository, 'jobs'), 'prompt.txt');
      await writeAtomically(promptFile, question.prompt);
      const text = renderRequest(
        { ...content, branch, base: step.change.base },
        {
          Task: `Review the working tree. The instructions, the open findings and the diff are in\n${relative(repository.root, promptFile)}`,
          Files: listFiles(question.files),
          Focus: options.focus,
        },
      );
      await content.keep();
      checkFolder(repository.root, RECORDS_FOLDER);
      const file = `${stem}.md`;
      await writeAtomically(join(repository.root, file), `${text}\n`);
      const name = stem.slice(RECORDS_FOLDER.length + 1);
      return { kind: 'requested', name, file, fingerprint: content.fingerprint, promptFile };
    }),
  );
}

function chooseStem(
  { repository: { root }, branch }: Situation,
  given: string | undefined,
  round: number,
): string {
  if (given === undefined) return newStem(RECORDS_FOLDER, branch ?? 'detached', `r${round}`);
  const name = given.replace(/\.md$/i, '');
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u.test(name) || /-result$/i.test(name)) {
    throw new ShipGateError(
      'bad-name',
      `"${given}" cannot name a request. Use up to 100 letters, digits, dots and dashes, not ending in -result.`,
    );
  }
  const stem = `${RECORDS_FOLDER}/${name}`;
  if (!isTaken(root, stem)) return stem;
  throw new ShipGateError('bad-name', `There is already a review named ${name}.`, {
    fix: shipGateFix('request'),
  });
}

import { join, relative } from 'node:path';
import { type Options, ShipGateError, shipGateFix } from '@ship-gate/core';
import { writeAtomically } from '@ship-gate/gate/files';
import type { RecordStore } from '@ship-gate/gate/records';
import type { Halted } from '../history/limits.ts';
import { readHistory } from '../history/read-history.ts';
import { type AlreadyApproved, findApproval, settleApproved } from '../round/approved.ts';
import { prepareRound, type RoundScope } from '../round/prepare.ts';
import { newName } from '../round/record.ts';
import { listFiles, renderRequest } from '../round/request-text.ts';
import { withSession } from '../round/session.ts';
import { readCase } from '../round/standing.ts';
import { type Leaking, screenChange } from '../secrets/screen.ts';
import { newFolder } from '../store/folders.ts';
import { withSubject } from '../subject/subject.ts';

export interface RequestOptions extends Options, Pick<RoundScope, 'focus' | 'full'> {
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
): Promise<Requested | AlreadyApproved | Halted | Leaking> {
  return withSession(options, (session, { branch }) =>
    withSubject(session.repository, { branch }, async (subject) => {
      const { repository, store, rules } = session;
      const facts = await readCase(session, subject);
      const approval = await findApproval(session, subject, facts, options);
      const { proof = approval?.receipt?.proof } = rules.config;
      if (approval && approval.receipt?.proof === proof)
        return settleApproved(session, facts, approval);
      const history = await readHistory(session, subject);
      const screened = await screenChange(session, subject, history);
      if (screened.kind === 'leaking') return screened;
      const step = await prepareRound(session, subject, history, screened, options);
      if (step.kind !== 'prepared') return step;
      const [question, ...more] = step.questions;
      if (!question || more.length > 0) {
        const message = 'The diff needs more than one prompt, and a request is one.';
        throw new ShipGateError('too-large', message, { fix: shipGateFix('review') });
      }

      const name =
        options.name === undefined
          ? newName(branch ?? 'detached', `r${step.lineage.refusals + 1}`)
          : checkName(store, options.name);
      const promptFile = join(await newFolder(repository, 'jobs'), 'prompt.txt');
      await writeAtomically(promptFile, question.prompt);
      const text = renderRequest(
        { ...subject, branch, base: step.chosen.base },
        {
          Task: `Review the working tree. The instructions, the open findings and the diff are in\n${relative(repository.root, promptFile)}`,
          Files: listFiles(question.files),
          Focus: options.focus && session.masks.prose(options.focus),
        },
      );
      await subject.keep();
      await store.write(name, { request: `${text}\n` });
      return {
        kind: 'requested',
        name,
        file: `${store.folder}/${name}.md`,
        fingerprint: subject.fingerprint,
        promptFile,
      };
    }),
  );
}

function checkName(store: RecordStore, given: string): string {
  const name = given.replace(/\.md$/i, '');
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u.test(name) || /-result$/i.test(name)) {
    throw new ShipGateError(
      'bad-name',
      `"${given}" cannot name a request. Use up to 100 letters, digits, dots and dashes, not ending in -result.`,
    );
  }
  if (!store.isTaken(name)) return name;
  throw new ShipGateError('bad-name', `There is already a review named ${name}.`, {
    fix: shipGateFix('request'),
  });
}

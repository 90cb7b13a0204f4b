import { git, type Repository } from '@ship-gate/core';
import type { Receipt } from '@ship-gate/gate/records';

type Confirmed = NonNullable<Receipt['confirmed']>;

/** Something that only a person may decide. */
export interface Confirmation {
  action: Confirmed['actions'][number];
  question: string;
}

export interface PersonOptions {
  /** Puts a question to a person, never to an agent. Without it, the answer is no. */
  confirm?: (confirmation: Confirmation) => Promise<boolean>;
}

/** Nothing was done, because no person said yes. */
export interface Unconfirmed extends Confirmation {
  kind: 'unconfirmed';
}

export const ANOTHER_ROUND: Confirmation = {
  action: 'another-round',
  question: 'Ask the reviewer once more, past the limits on repeated rounds?',
};

/** The person at this terminal, as git names them. */
export async function whoConfirms(repository: Repository): Promise<string> {
  const identity = await git(repository, ['var', 'GIT_COMMITTER_IDENT']);
  return identity.toString().replace(/>[^>]*$/, '>');
}

/** Asks for each confirmation in turn, and says who gave them. */
export async function askPerson(
  repository: Repository,
  { confirm }: PersonOptions,
  needed: readonly Confirmation[],
): Promise<Unconfirmed | { kind: 'confirmed'; confirmed: Confirmed | undefined }> {
  if (needed.length === 0) return { kind: 'confirmed', confirmed: undefined };
  for (const confirmation of needed) {
    if (!(await confirm?.(confirmation))) return { kind: 'unconfirmed', ...confirmation };
  }
  const by = await whoConfirms(repository);
  return { kind: 'confirmed', confirmed: { by, actions: needed.map(({ action }) => action) } };
}

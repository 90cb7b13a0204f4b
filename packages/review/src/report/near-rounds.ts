// A repository may have thousands of rounds, and a few bear on one branch. Their names say which.
import type { Grounds } from '@ship-gate/gate/decision';
import { nameFilter } from '@ship-gate/gate/records';
import { type History, unpaidOverrides } from '../history/history.ts';
import { type Round, roundsOf } from '../history/rounds.ts';
import { slugOf } from '../round/record.ts';

const TOPIC = /^\d{4}-\d\d-\d\d-(.*)-(?:r\d+|override)-/;

/**
 * The rounds on the branch and on its content, and each override with its own branch's rounds.
 * Undefined where others may matter too, so that all must be read.
 */
export async function readNearRounds(
  { store, rules }: Grounds,
  { branches, identities, unmerged }: History,
): Promise<Round[] | undefined> {
  // The shared ref is laid out by content, and a teammate's round on this branch may be of any.
  if (rules.config.records === 'shared') return undefined;
  const topicOf = (name: string): string | undefined => TOPIC.exec(name)?.[1];
  const overrides = await store.named('overrides', (name) => name.includes('-override-'));
  const topics = new Set([
    ...(branches.length > 0 ? branches : ['detached']).map(slugOf),
    ...overrides.map(({ name }) => topicOf(name)),
  ]);
  const isAboutContent = nameFilter({
    trees: [...identities, ...unmerged].map(({ tree }) => tree),
    fingerprints: identities.map(({ fingerprint }) => fingerprint),
  });
  const records = await store.named(
    'near',
    (name) => isAboutContent(name) || topics.has(topicOf(name)),
  );
  const rounds = roundsOf(store, records, rules).filter(({ receipt }) => !receipt.plan);
  const names = new Set(rounds.map(({ name }) => name));
  const isWhole = rounds.every(({ receipt }) => receipt.follows.every((name) => names.has(name)));
  return isWhole && unpaidOverrides(rounds).length === 0 ? rounds : undefined;
}

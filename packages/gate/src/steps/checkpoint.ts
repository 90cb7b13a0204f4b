// The last commit to which an audit found a chain, so that the next `check` goes on from there.
// It counts only if a listed key signed it, and only while the config and its receipts are the same.
import { hash, sign, verify } from 'node:crypto';
import type { Repository } from '@ship-gate/core';
import * as v from 'valibot';
import type { Rules } from '../decision/rules.ts';
import { parseJson } from '../files/json.ts';
import { MEGABYTE, readText } from '../files/text.ts';
import { privateFolder, writeAtomically } from '../files/write.ts';
import { findSigningKey, type SigningKey } from '../records/key.ts';
import type { Receipts } from './receipts.ts';

// Change it with any rule on steps, so that no older verdict is carried on.
const RULES_VERSION = 'ship-gate checkpoint 4';

const CheckpointSchema = v.object({
  start: v.string(),
  /** The target's tip at the time. */
  target: v.string(),
  /** Where the last step starts, which is judged again. */
  commit: v.string(),
  /** The trees of all commits in the steps, and those of their approvals. */
  trees: v.array(v.string()),
});
export type Checkpoint = v.InferOutput<typeof CheckpointSchema>;
const Stored = v.object({ ...CheckpointSchema.entries, signature: v.string() });

interface Footing {
  repository: Repository;
  rules: Rules;
  receipts: Receipts;
}

export async function loadCheckpoint(footing: Footing): Promise<Checkpoint | undefined> {
  const key = listedKey(footing.rules);
  const stored = key && readStored(footing.repository);
  if (!key || !stored) return undefined;
  const { signature, ...checkpoint } = stored;
  const claim = await claimOf(footing, checkpoint);
  const holds = verify(null, claim, key.privateKey, Buffer.from(signature, 'base64'));
  return holds ? checkpoint : undefined;
}

export async function saveCheckpoint(footing: Footing, checkpoint: Checkpoint): Promise<void> {
  const key = listedKey(footing.rules);
  if (!key) return;
  const claim = await claimOf(footing, checkpoint);
  const signature = sign(null, claim, key.privateKey).toString('base64');
  const text = JSON.stringify({ ...checkpoint, signature });
  // A deploy may have no right to write there. It only takes longer then.
  await writeAtomically(fileOf(footing.repository), text).catch(() => {});
}

/** A new refusal, a lost receipt or another config each give another claim. */
async function claimOf({ rules, receipts }: Footing, checkpoint: Checkpoint) {
  const { start, target, commit, trees } = checkpoint;
  const records = [];
  await receipts.preload(trees);
  for (const tree of trees) {
    for (const { receipt, request } of await receipts.unverified(tree))
      records.push(hash('sha256', receipt.text + JSON.stringify(request)));
  }
  const claim = [RULES_VERSION, start, target, commit, trees, rules.config, records];
  return Buffer.from(JSON.stringify(claim));
}

function listedKey({ trusted }: Rules): SigningKey | undefined {
  const key = findSigningKey();
  return key && trusted.includes(key.publicKey) ? key : undefined;
}

function readStored(repository: Repository): v.InferOutput<typeof Stored> | undefined {
  try {
    return parseJson(Stored, readText(fileOf(repository), 100 * MEGABYTE) ?? '');
  } catch {
    return undefined;
  }
}

function fileOf(repository: Repository): string {
  return privateFolder(repository, 'checkpoint.json');
}

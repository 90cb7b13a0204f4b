import { hash } from 'node:crypto';
import { join } from 'node:path';
import { hasCode, type Repository } from '@ship-gate/core';
import { CONFIG_FILE, Duration, findName, loadConfig, Text } from '@ship-gate/gate/config';
import { parseYaml, readDocument, readText } from '@ship-gate/gate/files';
import * as v from 'valibot';

const ORIGIN = { file: CONFIG_FILE, code: 'bad-config' } as const;

/**
 * The hash of the keys and values that the user wrote, in a config that must be valid. Comments,
 * layout and the order of keys are no part of it. Nor are defaults, which a release may change.
 */
export function hashConfig(repository: Repository): string {
  loadConfig(repository);
  const { document } = readDocument(configText(repository), ORIGIN);
  return hash('sha256', JSON.stringify(document.toJS({ maxAliasCount: -1 }), sortKeys));
}

/** Whether the config is still the one whose hash a ledger holds. */
export function isSameConfig(repository: Repository, frozen: string): boolean {
  if (hashConfig(repository) === frozen) return true;
  try {
    const config = parseYaml(FirstConfig, configText(repository), ORIGIN);
    return hash('sha256', JSON.stringify(config)) === frozen;
  } catch (error) {
    // It has a key or a value that 0.1.0 would have refused, so it was changed since.
    if (hasCode(error, 'bad-config')) return false;
    throw error;
  }
}

function configText({ root }: Repository): string {
  return readText(join(root, CONFIG_FILE)) ?? '';
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const Word = v.optional(Text);
const Flag = v.optional(v.boolean(), false);
const Words = v.array(Text);

// A ledger of 0.1.0 holds the hash of what this schema gives. Never change a key, default or order.
const FirstConfig = v.object({
  proof: Word,
  records: v.optional(v.picklist(['local', 'committed']), 'local'),
  push: v.optional(
    v.object({
      refs: v.optional(Words, ['refs/**', '!refs/notes/**']),
      workingTree: v.optional(v.picklist(['match', 'ignore']), 'match'),
    }),
    {},
  ),
  review: v.optional(
    v.object({
      reviewer: Word,
      maxRounds: v.optional(v.number(), 3),
      blockOn: v.optional(v.picklist(['high', 'medium', 'low']), 'medium'),
      timeout: v.optional(Duration, '10m'),
      proofTimeout: v.optional(Duration, '30m'),
      summarize: v.optional(Words, [
        '**/{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,deno.lock}',
        '**/{Cargo.lock,go.sum,Gemfile.lock,composer.lock,poetry.lock,uv.lock,Pipfile.lock,flake.lock}',
      ]),
      maxPartBytes: v.optional(v.number(), 300_000),
      maxParts: v.optional(v.number(), 8),
      allowSameVendor: Flag,
      skipPaths: v.optional(Words, []),
      carryOverRebase: Flag,
    }),
    {},
  ),
  agents: v.optional(
    v.record(
      v.pipe(
        v.string(),
        v.transform((name) => findName(name, ['codex', 'claude']) ?? name),
      ),
      v.optional(
        v.object({
          model: Word,
          effort: Word,
          command: v.optional(v.tupleWithRest([Text], v.string())),
        }),
        {},
      ),
    ),
    {},
  ),
  signers: v.optional(v.array(v.object({ name: Text, key: Text })), []),
});

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ShipGateError } from '@ship-gate/core';
import { codexHome } from '@ship-gate/gate/jobs';
import { parse } from 'smol-toml';
import * as v from 'valibot';
import type { Place } from './adapter.ts';
import type { VendorSpec } from './agent.ts';
import { projectSettings } from './project-files.ts';
import { readSettings } from './settings-file.ts';

const Permissions = v.object({
  extends: v.optional(v.string()),
  /** By path: its access, or that of paths below it. The one number is a depth for globs. */
  filesystem: v.optional(
    v.record(v.string(), v.union([v.string(), v.number(), v.record(v.string(), v.string())])),
    {},
  ),
});
export type Permissions = v.InferOutput<typeof Permissions>;

const Layer = v.object({
  model_provider: v.optional(v.string()),
  model_providers: v.optional(
    v.record(v.string(), v.object({ env_key: v.optional(v.string()) })),
    {},
  ),
  model_reasoning_effort: v.optional(v.string()),
  default_permissions: v.optional(v.string()),
  permissions: v.optional(v.record(v.string(), Permissions), {}),
});
/** One of Codex's config files. */
export type Layer = v.InferOutput<typeof Layer>;

/** The config that is the user's own, weakest first. */
export function userLayers({ profile }: VendorSpec): Layer[] {
  const files = ['/etc/codex/config.toml', join(codexHome(), 'config.toml')];
  if (profile === undefined) return files.map(readLayer);
  const file = join(codexHome(), `${profile}.config.toml`);
  // Codex would go on without it, and send the vendor what was meant for a local model.
  if (!existsSync(file)) {
    throw new ShipGateError(
      'agent-missing',
      `Codex has no profile ${profile}: ${file} is missing.`,
    );
  }
  return [...files, file].map(readLayer);
}

export function projectLayers(place: Place): Promise<Layer[]> {
  return projectSettings(place, '.codex/config.toml', Layer, parse);
}

/** The value of a key in the strongest layer that has it. */
export function valueIn<Key extends keyof Layer>(
  layers: readonly Layer[],
  key: Key,
): Layer[Key] | undefined {
  return layers.findLast((layer) => layer[key] !== undefined)?.[key];
}

/** The permission profile in force and those that it extends, weakest first. */
export function activePermissions(layers: readonly Layer[]): Permissions[] {
  const chain = new Map<string, Permissions[]>();
  let next = valueIn(layers, 'default_permissions');
  while (next !== undefined && !chain.has(next)) {
    const name = next;
    const pieces = layers.flatMap((layer) => layer.permissions[name] ?? []);
    chain.set(name, pieces);
    next = pieces.findLast((piece) => piece.extends)?.extends;
  }
  return [...chain.values()].reverse().flat();
}

export function profileFlags({ profile }: VendorSpec): string[] {
  return profile === undefined ? [] : [`--profile=${profile}`];
}

type Value = string | number | boolean | string[] | { [key: string]: Value };

/** Sets one config key for one run. */
export function override(key: string, value: Value): string[] {
  return ['-c', `${key}=${inlineToml(value)}`];
}

// JSON's strings, numbers, booleans and arrays are TOML too.
function inlineToml(value: Value): string {
  if (typeof value !== 'object' || Array.isArray(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(
    ([key, inner]) => `${JSON.stringify(key)}=${inlineToml(inner)}`,
  );
  return `{${pairs.join(',')}}`;
}

function readLayer(file: string): Layer {
  return readSettings(file, Layer, parse);
}

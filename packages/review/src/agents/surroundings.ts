// What lies around the folder that a reviewer looks at: the user's own files, and their key.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { git, ShipGateError } from '@ship-gate/core';
import { keyFolder } from '@ship-gate/gate/records';
import type { Place } from './adapter.ts';

export interface Surroundings {
  /** The common git folder, which holds the history and any frozen copy. */
  gitFolder: string;
  /** The user's checkout, after the main working tree where it is a linked one. */
  checkouts: string[];
}

export async function surroundingsOf(place: Place): Promise<Surroundings> {
  const { checkout = place.root, signal } = place;
  const found = await git({ root: checkout, signal }, ['rev-parse', '--git-common-dir']);
  const gitFolder = resolve(checkout, found.toString().replace(/\n$/, ''));
  const main = basename(gitFolder) === '.git' ? dirname(gitFolder) : checkout;
  const checkouts = [...new Set([main, checkout])].filter((folder) => folder !== gitFolder);
  return { gitFolder, checkouts };
}

/**
 * What a reviewer of `root` has no business with: the signing key, and the places where secrets are
 * not masked: the user's checkouts, and what long runs and their workers printed. No CLI can open a
 * folder below a denied one, so a checkout is denied entry by entry, but for those that hold the
 * git folder, `root` or one of `needed`.
 */
export function privatePaths(
  root: string,
  { gitFolder, checkouts }: Surroundings,
  needed: readonly string[] = [],
): string[] {
  const entries = checkouts
    .filter((checkout) => checkout !== root)
    .flatMap((checkout) =>
      readdirSync(checkout, { withFileTypes: true })
        // To deny a link would be to deny what it leads to, such as /usr.
        .filter((entry) => entry.isFile() || entry.isDirectory())
        .map((entry) => join(checkout, entry.name)),
    );
  const printed = ['runs', 'jobs']
    .map((name) => join(gitFolder, 'ship-gate', name))
    .filter(existsSync);
  const open = [root, gitFolder, ...needed];
  return [keyFolder(), ...entries, ...printed].filter(
    (entry) => !open.some((path) => holds(entry, path)),
  );
}

/** A path or glob in one of the user's checkouts, from that checkout's root. */
export function withinCheckout(path: string, { checkouts }: Surroundings): string | undefined {
  const checkout = checkouts.findLast((folder) => holds(folder, path));
  return checkout && relative(checkout, path).replaceAll(sep, '/');
}

/** Whether `path` is `folder`, or lies below it. */
export function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

/** Whether a file of a checkout is the user's alone: git ignores it, so no change can supply it. */
export async function isUsersOwn(checkout: string, path: string): Promise<boolean> {
  const [ignored, tracked] = await Promise.all([
    // Git exits 128 for a path that leads through a link or into a submodule.
    git({ root: checkout }, ['check-ignore', '--', path], { okExitCodes: [1, 128] }),
    isTracked(checkout, path),
  ]);
  return ignored.length > 0 && !tracked;
}

export async function isTracked(checkout: string, path: string): Promise<boolean> {
  // On a disk that ignores case, a tracked `.Claude` is the same folder.
  return (await git({ root: checkout }, ['ls-files', '--', `:(icase)${path}`])).length > 0;
}

/** A change must not choose who reviews it, and the diff must not go past a team's gateway. */
export function sharedRoute(variable: string, from: string, ownPlace: string): ShipGateError {
  return new ShipGateError(
    'agent-failed',
    `The project sets ${variable} in ${from}, and your own settings do not say the same. A reviewer takes no setting from a file that a change can edit. Nothing was sent.\nSet the value that you trust in ${ownPlace}.`,
  );
}

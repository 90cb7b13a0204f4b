/** The reviewer gets a digest of these, whatever `review.summarize` lists. */
const LOCK_FILES = [
  ...['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'],
  ...['deno.lock', 'Cargo.lock', 'go.sum', 'Gemfile.lock', 'composer.lock', 'poetry.lock'],
  ...['uv.lock', 'Pipfile.lock', 'flake.lock'],
];

export function isLockFile(path: string): boolean {
  return LOCK_FILES.includes(path.slice(path.lastIndexOf('/') + 1));
}

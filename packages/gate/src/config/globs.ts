import picomatch from 'picomatch/posix.js';

/**
 * Whether a name is in a list of globs. The last glob that matches decides, `!` takes names out,
 * and a list that opens with `!` starts from everything.
 */
export function globList(
  globs: readonly string[],
  { starCrossesSlashes = false } = {},
): (name: string) => boolean {
  const rules = globs.map((glob) => ({
    includes: !glob.startsWith('!'),
    matches: picomatch(glob.replace(/^!/, ''), { dot: true, bash: starCrossesSlashes }),
  }));
  const otherwise = rules[0]?.includes === false;
  return (name) => rules.findLast((rule) => rule.matches(name))?.includes ?? otherwise;
}

import picomatch from 'picomatch/posix.js';

/**
 * Whether a path is in a list of globs. The last glob that matches decides, `!` takes paths out,
 * and a list that opens with `!` starts from everything. `docs/` stands for all that is in it.
 */
export function globList(globs: readonly string[]): (path: string) => boolean {
  return compile(globs.map((glob) => glob.replace(/\/$/, '/**')));
}

/** `globList` for refs. As in git, `*` crosses slashes, and `refs/tags` stands for all tags. */
export function refList(globs: readonly string[]): (ref: string) => boolean {
  const whole = globs.map((glob) => glob.replace(/^(!?refs\/\w+)$|\/$/, '$1/**'));
  return compile(whole, { bash: true });
}

function compile(globs: string[], options = {}): (name: string) => boolean {
  const rules = globs.map((glob) => ({
    includes: !glob.startsWith('!'),
    // Without the flag, no star matches U+2028, and a ref with one in its name would not be gated.
    matches: picomatch(glob.replace(/^!/, ''), { ...options, dot: true, flags: 's' }),
  }));
  const otherwise = rules[0]?.includes === false;
  return (name) => rules.findLast((rule) => rule.matches(name))?.includes ?? otherwise;
}

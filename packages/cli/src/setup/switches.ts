/** Variables by which a hook manager skips all of its hooks. */
export const SWITCHES = { HUSKY: /^0$/, LEFTHOOK: /^(0|false)$/, SKIP_SIMPLE_GIT_HOOKS: /^1$/ };

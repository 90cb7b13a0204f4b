// Rounds and histories made by hand, for the tests of what is pure.
// The commit `c1` has the tree `c1-tree`, and the subject has `now-tree`.

export const commits = (...names) => names.map((commit) => ({ commit, tree: `${commit}-tree` }));
const atCommit = (commit) => ({ kind: 'commit', commit });
export const finding = (id, more) => ({
  id,
  severity: 'high',
  path: 'app.js',
  line: 1,
  evidence: `${id} is wrong.`,
  fix: 'Mend it.',
  ...more,
});

/** An approval on the branch `change`, from the merge base `base`, of the content `on`. */
export function approved(name, { on = name, isTrusted = true, answers = [], ...fields } = {}) {
  const since = atCommit(fields.mergeBase ?? 'base');
  const receipt = {
    kind: 'review',
    outcome: 'approved',
    tree: `${on}-tree`,
    fingerprint: `${on}-fingerprint`,
    branch: 'change',
    mergeBase: 'base',
    base: since,
    since,
    round: 1,
    findings: [],
    earlier: [],
    follows: [],
    ...fields,
  };
  return {
    name,
    receipt: { ...receipt, open: () => receipt },
    isTrusted: () => isTrusted,
    whole: () => receipt,
    answers: () => answers,
  };
}

export const refused = (name, fields) =>
  approved(name, { outcome: 'refused', findings: [finding('F1')], files: ['app.js'], ...fields });

export const overridden = (name, fields) =>
  approved(name, { kind: 'override', outcome: 'overridden', ...fields });

/** New content on the branch `change`. Give `rounds` oldest first. */
export function historyOf(rounds, more) {
  const { merged = commits('base', 'root') } = more ?? {};
  return {
    rounds: rounds.toReversed(),
    identities: [{ tree: 'now-tree', fingerprint: 'now-fingerprint' }],
    branches: ['change'],
    head: 'base',
    mergeBase: 'base',
    unmerged: [],
    merged,
    atMergeBase: merged[0],
    lastFinding: 9,
    ...more,
  };
}

export const names = (rounds) => rounds.map(({ name }) => name);

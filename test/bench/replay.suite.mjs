// The last merges of each `--tree`, as if every pull request had been approved at its last commit.
import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { checkGate } from '../../dist/gate.js';
import { environment, git, run, scratch } from './harness.mjs';
import { createSigner } from './signer.mjs';

const MERGES = 100;

export default async function replaySuite({ trees }) {
  for (const [at, source] of trees.entries()) {
    const cwd = join(scratch, `replay-${at}.git`);
    git(scratch, 'clone', '--quiet', '--bare', '--shared', source, cwd);
    const counts = await replay(cwd);
    console.log(
      `\nThe last ${MERGES} merges of ${basename(source)}, to ${git(cwd, 'rev-parse', '--short', 'HEAD')}`,
    );
    for (const [what, count] of [...counts].sort())
      console.log(`  ${`${count}`.padStart(4)}  ${what}`);
  }
}

async function replay(cwd) {
  const signer = createSigner();
  const feed = (args, input) => run({ command: ['git', ...args], cwd, input }).stdout.trim();
  const commit = (tree, ...parents) =>
    git(cwd, 'commit-tree', '-m', 'Replay', ...parents.flatMap((id) => ['-p', id]), tree);
  const blob = feed(['hash-object', '-w', '--stdin'], signer.config);
  const onlyConfig = feed(['mktree'], `100644 blob ${blob}\t.ship-gate.yaml\n`);
  const counts = new Map();
  const count = (what) => counts.set(what, (counts.get(what) ?? 0) + 1);

  const listed = git(cwd, 'log', '--first-parent', '--merges', `-${MERGES}`, '--format=%P');
  for (const line of listed.split('\n').reverse()) {
    const [tip, head] = line.split(' ');
    const base = git(cwd, 'merge-base', tip, head);
    const paths = git(cwd, 'diff-tree', '-r', '-z', '--name-only', base, head)
      .split('\0')
      .filter(Boolean);
    signer.approve(cwd, { base, tree: git(cwd, 'rev-parse', `${head}^{tree}`), paths });
    const merged = spawnSync('git', ['merge-tree', '--write-tree', tip, head], {
      cwd,
      env: environment,
    });
    count(merged.status === 0 ? 'git merges cleanly' : 'git finds a conflict');
    if (merged.status !== 0) continue;
    // A child of the tip brings the rules, and leaves the project's own files as they were.
    const policy = commit(onlyConfig, tip);
    for (const [form, parents] of Object.entries({ merge: [tip, head], squash: [tip] })) {
      const landed = commit(String(merged.stdout).trim(), ...parents);
      const { open, steps } = await checkGate({ cwd, commit: landed, policy });
      count(`as a ${form}: ${open ? steps.at(-1).cover : `blocked (${head.slice(0, 12)})`}`);
    }
  }
  return counts;
}

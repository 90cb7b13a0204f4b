import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, git, isWanted, run, scratch, settings, shipGate } from './harness.mjs';
import { addOldReviews, approveChange } from './reviews.mjs';
import { commitAll, generateRepository, keptTree } from './trees.mjs';

const title = (state) => `status against check, 1,000 old reviews, ${state} (target: +100 ms)`;

export default function statusSuite({ folder }) {
  if (!isWanted(title('open')) && !isWanted(title('blocked'))) return;
  const source = keptTree(folder, 'clean-90', (root) =>
    generateRepository(root, { files: 90, megabytes: 1 }),
  );
  const cwd = join(scratch, 'status');
  git(scratch, 'clone', '--quiet', '--shared', source, cwd);
  writeFileSync(join(cwd, '.git/info/exclude'), '.ai/\n');
  approveChange(cwd);
  // With the hook on, as in a real clone, `status` has that to look at too.
  run({ command: shipGate('init'), cwd });
  const { name } = JSON.parse(run({ command: shipGate('review', '--json'), cwd }).stdout);
  addOldReviews(cwd, name, 1000);
  commitAll(cwd);

  const measure = (state, exitCode) =>
    compare(
      title(state),
      { check: { command: shipGate('check'), exitCode }, status: shipGate('status') },
      { cwd, runs: settings.runs * 3 },
    );
  measure('open', 0);
  appendFileSync(join(cwd, 'change.js'), '// not reviewed\n');
  measure('blocked', 1);
  rmSync(cwd, { recursive: true });
}

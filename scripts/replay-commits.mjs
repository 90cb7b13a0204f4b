// Puts a project's newest commits through `review --dry-run`, one at a time, as if each were about
// to be pushed. It prints every refusal and every masked line, for someone to judge.
//
//   node scripts/replay-commits.mjs REPOSITORY [COUNT]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withDir } from 'tmp-promise';
import { review } from '../dist/review.js';

const [source, count = '500'] = process.argv.slice(2);

await withDir(
  async ({ path: folder }) => {
    // A round makes a signing key, which should not be the user's.
    process.env.XDG_CONFIG_HOME = folder;
    const cwd = join(folder, 'clone');
    execFileSync('git', ['clone', '--quiet', '--shared', '--single-branch', source, cwd]);
    const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim();
    writeFileSync(join(cwd, '.git/info/exclude'), '.ship-gate.yaml\n');
    writeFileSync(join(cwd, '.ship-gate.yaml'), 'review: { maxParts: 1000 }\n');

    const commits = git(
      'rev-list',
      '--min-parents=1',
      '--max-parents=1',
      `-${count}`,
      'HEAD',
    ).split('\n');
    const masked = new Set();
    const outcomes = {};
    for (const commit of commits) {
      git('update-ref', 'refs/remotes/origin/HEAD', `${commit}^`);
      const result = await review({ cwd, commit, dryRun: true }).catch(({ code }) => ({
        kind: code,
      }));
      outcomes[result.kind] = (outcomes[result.kind] ?? 0) + 1;
      if (result.kind === 'leaking') console.log('Refused:', commit, result.leaks);
      for (const { prompt } of result.parts ?? []) {
        for (const line of prompt.match(/^.*\[secret \d+\].*/gm) ?? [])
          masked.add(line.slice(1).trim());
      }
    }
    console.log([...masked].join('\n'));
    console.log(`${commits.length} commits, ${masked.size} masked lines:`, outcomes);
  },
  { unsafeCleanup: true },
);

// Runs the shell steps of a CI template as the host's runner would, in a fresh clone.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { freshEnvironment, scratchFolder } from '../helpers/environment.ts';
import { openFolder } from '../helpers/repository.ts';

export const WORKFLOW = '.github/workflows/ship-gate.yml';

function createRunner(variables) {
  const folder = scratchFolder();
  const env = { ...freshEnvironment(folder), ...variables };
  // A runner has no git identity. The reviewers are not installed here, and no setting is changed.
  writeFileSync(join(env.HOME, '.gitconfig'), '');
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  for (const name of ['npm', 'sudo'])
    writeFileSync(join(bin, name), '#!/bin/sh\n', { mode: 0o755 });
  env.PATH = `${bin}${delimiter}${env.PATH}`;
  mkdirSync(join(folder, 'work'));
  return openFolder(join(folder, 'work'), env);
}

/**
 * Runs one job of the workflow that revision `from` has, for a pull request or a merge group whose
 * head is `commit`.
 */
export function runGitHubJob(remote, commit, options = {}) {
  const { job: name = 'ship-gate', event = 'pull_request', from = 'main', secrets = {} } = options;
  const workflow = parse(remote.git('show', `${from}:${WORKFLOW}`));
  const job = workflow.jobs[name];
  const runner = createRunner({ GITHUB_ACTIONS: 'true' });
  const summary = join(runner.env.TMPDIR, 'summary.md');
  Object.assign(runner.env, { RUNNER_TEMP: runner.env.TMPDIR, GITHUB_STEP_SUMMARY: summary });
  const head = event === 'merge_group' ? 'merge_group.head_sha' : 'pull_request.head.sha';
  const context = {
    'github.event.repository.default_branch': 'main',
    [`github.event.${head}`]: commit,
  };
  for (const [key, value] of Object.entries(secrets)) context[`secrets.${key}`] = value;
  const expand = (text) =>
    text.replace(
      /\$\{\{ (.+?) \}\}/g,
      (_, expression) =>
        expression
          .split(' || ')
          .map((key) => context[key])
          .find(Boolean) ?? '',
    );
  const expandAll = (variables) =>
    Object.fromEntries(Object.entries(variables).map(([key, value]) => [key, expand(value)]));

  const [checkout, ...steps] = job.steps;
  const depth = checkout.with['fetch-depth'] === 0 ? [] : ['--depth=1'];
  const url = pathToFileURL(remote.root).href;
  runner.git('clone', '--quiet', ...depth, `--branch=${expand(checkout.with.ref)}`, url, '.');
  let output = '';
  for (const step of steps) {
    const env = expandAll({ ...workflow.env, ...job.env, ...step.env });
    const result = runner.run('bash', ['-e', '-c', step.run], { env });
    output += result.output;
    if (result.exitCode !== 0)
      return {
        exitCode: result.exitCode,
        output,
        runner,
        summary: () => readFileSync(summary, 'utf8'),
      };
  }
  return { exitCode: 0, output, runner };
}

/** Runs the job of a merge request pipeline, which checks out `commit` and fetches no other branch. */
export function runGitLabJob(remote, commit) {
  const job = parse(remote.git('show', `${commit}:.gitlab/ship-gate.yml`))['ship-gate'];
  const runner = createRunner({
    ...job.variables,
    GITLAB_CI: 'true',
    CI_DEFAULT_BRANCH: 'main',
    CI_COMMIT_SHA: commit,
  });
  runner.git('init', '--quiet');
  runner.git('remote', 'add', 'origin', pathToFileURL(remote.root).href);
  runner.git('fetch', '--quiet', 'origin', commit);
  runner.git('checkout', '--quiet', commit);
  const { exitCode, output } = runner.run('bash', ['-eo', 'pipefail', '-c', job.script.join('\n')]);
  return {
    exitCode,
    output,
    report: () => JSON.parse(runner.read(job.artifacts.reports.codequality)),
  };
}

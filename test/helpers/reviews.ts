import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse, stringify } from 'yaml';
import { projectRoot, scratchFolder } from './environment.ts';
import { createRepository } from './repository.ts';

export const sampleReviewer = join(projectRoot, 'fixtures/sample-reviewer.mjs');
const scriptedReviewer = join(projectRoot, 'fixtures/scripted-reviewer.mjs');

/** Merges `settings` into the repository's config, one level deep. */
export function configure(repository, settings) {
  const file = '.ship-gate.yaml';
  const config = (existsSync(repository.path(file)) && parse(repository.read(file))) || {};
  for (const [key, value] of Object.entries(settings)) {
    config[key] = value?.constructor === Object ? { ...config[key], ...value } : value;
  }
  repository.write({ [file]: stringify(config) });
}

/** Gets the working tree approved by a real round. With no reviewer set, it sets the sample one. */
export function approve(repository, ...flags) {
  const file = '.ship-gate.yaml';
  if (!(existsSync(repository.path(file)) && parse(repository.read(file))?.review?.reviewer)) {
    const agents = { sample: { command: ['node', sampleReviewer] } };
    configure(repository, { review: { reviewer: 'sample' }, agents });
  }
  const { exitCode, output, json } = repository.shipGate('review', '--json', ...flags);
  expect(exitCode, output).toBe(0);
  return json;
}

/** A reviewer that approves unless it is told otherwise, and remembers what it was asked. */
export function createReviewer() {
  const folder = scratchFolder();
  const script = join(folder, 'script.json');
  writeFileSync(script, '[]');
  const count = () => readdirSync(folder).filter((name) => name.startsWith('call-')).length;
  return {
    command: ['node', scriptedReviewer, folder],
    /** Sets the steps of the coming calls. */
    will: (...steps) =>
      writeFileSync(script, JSON.stringify([...Array(count()).fill({}), ...steps])),
    get calls() {
      const read = (_, index) =>
        JSON.parse(readFileSync(join(folder, `call-${index}.json`), 'utf8'));
      return Array.from({ length: count() }, read);
    },
  };
}

/** A step that refuses, with one new finding. */
export function refusal(finding = {}) {
  const usual = {
    severity: 'high',
    path: 'app.js',
    line: 1,
    evidence: 'It is wrong.',
    fix: 'Mend it.',
  };
  return { answer: { verdict: 'REVISE', findings: [{ ...usual, ...finding }] } };
}

/**
 * A repository whose first commit, with a config that names a scripted reviewer, is on its remote's
 * `main`. `gated: true` then makes real pushes go through `hook pre-push`.
 */
export function createProject({ files = {}, config = {}, gated = false, init = [] } = {}) {
  const repository = createRepository(
    { 'app.js': 'one\n', '.gitignore': '.ai/\n', ...files },
    { commit: false, init },
  );
  const reviewer = createReviewer();
  configure(repository, {
    review: { reviewer: 'scripted' },
    agents: { scripted: { command: reviewer.command } },
  });
  configure(repository, config);
  repository.commit('First commit');
  const remote = repository.addRemote();
  repository.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  if (gated) {
    writeFileSync(
      repository.path('.git/hooks/pre-push'),
      '#!/bin/sh\nexec ship-gate hook pre-push "$@"\n',
      { mode: 0o755 },
    );
  }
  return { ...repository, reviewer, remote };
}

/** The codes of the reasons why the gate is shut. */
export function reasons(repository, ...flags) {
  const { exitCode, json } = repository.shipGate('check', '--json', ...flags);
  expect(exitCode === 0).toBe(json.open);
  return json.reasons.map(({ code }) => code);
}

/** The records in `folder`, by file name, without the settings that keep tools off them. */
export function recordFiles(repository, folder = '.ai/codex') {
  const names = existsSync(repository.path(folder)) ? readdirSync(repository.path(folder)) : [];
  return names.filter((name) => !['.gitignore', '.prettierrc'].includes(name)).sort();
}

/** Runs a command line in a real pseudo-terminal, where a person types `typed`. */
export function atTerminal(repository, line, typed = 'yes') {
  const args =
    process.platform === 'darwin'
      ? ['-q', '/dev/null', 'sh', '-c', line]
      : ['-qec', line, '/dev/null'];
  return repository.run('script', args, { input: `${typed}\n`, env: { SHELL: '/bin/sh' } });
}

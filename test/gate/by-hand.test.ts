import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { edit, reviewByHand, storeJob } from '../helpers/plugin-jobs.ts';
import { createRepository } from '../helpers/repository.ts';
import { configure, createProject, reasons, recordFiles, refusal } from '../helpers/reviews.ts';
import { addSigner } from '../helpers/team.ts';

// What the bash script prints for a repository that holds only this file.
const FILES = { 'app.js': 'one\n' };
const SCRIPT_FINGERPRINT = 'eebd8b6e844c0a3c37d63a542f6321d3c71ca12184450938991aca7b6c354530';

test("a hand-written record with the script's fingerprint opens the gate, and consume makes it last", () => {
  const repository = createRepository(FILES);
  const { file, jobFile } = reviewByHand(repository, 'login', { fingerprint: SCRIPT_FINGERPRINT });
  const request = repository.read(file);
  expect(reasons(repository)).toEqual([]);
  expect(reasons(repository, '--commit', 'HEAD')).toEqual([]);

  expect(repository.shipGate('consume', file).exitCode).toBe(0);
  rmSync(jobFile);

  expect(reasons(repository)).toEqual([]);
  expect(repository.read(file)).toBe(request);
});

function requestAndAnswer(project, name, answer) {
  const { json } = project.shipGate('request', name, '--json');
  storeJob(project, {
    id: `task-${name}`,
    prompt: project.read(json.promptFile.slice(project.root.length)),
    answer,
  });
  return (...flags) => project.shipGate('consume', name, '--job', `task-${name}`, ...flags);
}

test('request shuts the gate until consume records an approval', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  const consume = requestAndAnswer(project, 'login', 'Looks right.\n\nVERDICT: APPROVED');
  expect(reasons(project)).toContain('unresolved-request');
  expect(project.read('.ai/codex/login.md')).not.toMatch(/Codex-Job|Review-Status/);

  expect(consume().exitCode).toBe(0);

  expect(project.read('.ai/codex/login-result.md')).toBe('Looks right.\n\nVERDICT: APPROVED');
  expect(reasons(project)).toEqual([]);
  project.commit();
  expect(reasons(project, '--commit', 'HEAD')).toEqual([]);
});

test('no --status overrules a refusal, and the next request is round 2', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  expect(
    requestAndAnswer(project, 'first', 'VERDICT: REVISE')('--status', 'resolved').exitCode,
  ).toBe(1);
  expect(reasons(project)).toEqual(['not-approved']);

  project.write({ 'app.js': 'three\n' });
  const { json } = requestAndAnswer(project, 'second', 'VERDICT: APPROVED')('--json');

  expect(json).toMatchObject({
    approved: true,
    receipt: { round: 2 },
  });
  expect(reasons(project)).toEqual([]);
});

test('prose with no verdict needs a status, and leaves the request as it was until then', () => {
  const project = createProject();
  const consume = requestAndAnswer(project, 'login', 'I found nothing of note.');

  expect(consume('--json').json.error.code).toBe('no-verdict');
  expect(recordFiles(project)).toEqual(['login.md']);
  expect(consume('--status', 'open').exitCode).toBe(1);
  expect(consume('--status', 'resolved').exitCode).toBe(0);
  expect(reasons(project)).toEqual([]);
});

test('a consumed approval that does not rule on an open finding approves nothing', () => {
  const project = createProject();
  project.reviewer.will(refusal());
  project.shipGate('review');
  project.write({ 'app.js': 'two\n' });

  const { exitCode, stdout } = requestAndAnswer(project, 'login', 'VERDICT: APPROVED')();

  expect(exitCode).toBe(1);
  expect(stdout).toContain('did not rule on it');
});

test('an answer that arrives after an edit is recorded with no tree, and opens nothing', () => {
  const project = createProject();
  const consume = requestAndAnswer(project, 'login', 'VERDICT: APPROVED');
  project.write({ 'app.js': 'edited meanwhile\n' });

  const { exitCode, json } = consume('--json');

  expect(exitCode).toBe(1);
  expect(json.receipt.tree).toBeUndefined();
  project.commit();
  expect(reasons(project, '--commit', 'HEAD')).not.toEqual([]);
});

test('a second job cannot replace a refusal on the same request', () => {
  const project = createProject();
  requestAndAnswer(project, 'login', 'VERDICT: REVISE')();
  const fingerprint = project.shipGate('fingerprint').stdout;
  storeJob(project, { id: 'task-kinder', prompt: fingerprint, answer: 'VERDICT: APPROVED' });

  const { exitCode, stderr } = project.shipGate('consume', 'login', '--job', 'task-kinder');

  expect(exitCode).toBe(2);
  expect(stderr).toContain('already answered');
});

test('consume runs the proof, and can be run again once it passes and the job is gone', () => {
  const project = createProject({ files: { '.gitignore': '.ai/\nready\n' } });
  configure(project, { proof: 'node -e "fs.statSync(\'ready\')"' });
  const { jobFile } = reviewByHand(project, 'login');

  expect(project.shipGate('consume', 'login').stdout).toContain('The proof failed');
  expect(reasons(project)).toEqual(['proof-missing']);
  rmSync(jobFile);
  project.write({ ready: '' });

  expect(project.shipGate('consume', 'login').exitCode).toBe(0);
  expect(reasons(project)).toEqual([]);
});

test('consume appends to a UTF-16 request that ends inside a fence', () => {
  const project = createProject();
  const fingerprint = project.shipGate('fingerprint').stdout.trim();
  const text = `\ufeff- **Fingerprint:** \`${fingerprint}\`\r\nPrüfe das:\r\n\`\`\`\r\ncode`;
  project.write({ '.ai/codex/login.md': Buffer.from(text, 'utf16le') });
  storeJob(project, { id: 'task-1', prompt: fingerprint, answer: 'VERDICT: APPROVED' });

  expect(project.shipGate('consume', 'login', '--job', 'task-1').exitCode).toBe(0);

  expect(reasons(project)).toEqual([]);
  expect(project.read('.ai/codex/login.md')).toContain('Prüfe das:\r\n');
});

test('consume refuses a result that is not what the job answered', () => {
  const project = createProject();
  const { result } = reviewByHand(project, 'login', { answer: 'VERDICT: REVISE' });
  edit(project, result, 'REVISE', 'APPROVED');

  expect(project.shipGate('consume', 'login', '--json').json.error.code).toBe('job-unproven');
  expect(recordFiles(project)).not.toContain('login-receipt.json');
});

test.each(['../outside', 'a/b', 'login-result'])('request refuses the name %s', (name) => {
  const project = createProject();
  expect(project.shipGate('request', name, '--json').json.error.code).toBe('bad-name');
  expect(recordFiles(project)).toEqual([]);
});

test('consume does not vouch for a staged blob that the reviewer never saw', () => {
  const project = createProject();
  project.write({ 'app.js': 'unseen\n' });
  project.git('add', 'app.js');
  project.git('update-index', '--assume-unchanged', 'app.js');
  project.write({ 'app.js': 'reviewed\n' });
  reviewByHand(project, 'login');

  expect(project.shipGate('consume', 'login').exitCode).toBe(0);

  project.commit();
  expect(project.git('show', 'HEAD:app.js')).toBe('unseen');
  expect(reasons(project, '--commit', 'HEAD')).not.toEqual([]);
});

test("consume does not sign on another signer's word", () => {
  const project = createProject();
  addSigner(project);
  const { jobFile } = reviewByHand(project, 'login');
  project.shipGate('consume', 'login');
  rmSync(jobFile);
  project.env.XDG_CONFIG_HOME = scratchFolder();

  expect(project.shipGate('consume', 'login', '--json').json.error.code).toBe('job-unproven');
});

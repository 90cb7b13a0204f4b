import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { literalPaths, makeFix, type Repository, ShipGateError } from '@ship-gate/core';
import { CONFIG_FILE, type Config, loadConfig } from '@ship-gate/gate/config';
import { findSigningKey, RECORDS_FOLDER } from '@ship-gate/gate/records';
import { isSigner } from './config.ts';
import { diagnoseHook } from './diagnose-hook.ts';
import { diagnoseReviewer } from './diagnose-reviewer.ts';
import { type Diagnosis, failed, INIT, ok, warning } from './diagnosis.ts';
import { exposesNodeModules } from './node-modules.ts';
import type { Project } from './project.ts';
import { ignoresReceipts, uncommittedReceipts } from './records.ts';
import { findIgnoredTarball } from './tarball.ts';
import { reviewsInCi } from './team.ts';
import { CI_FILES } from './workflow.ts';

export type NamedDiagnosis = Diagnosis & { name: string };

/** Every check that can be made. One that fails does not hide the others. */
export async function diagnose(project: Project): Promise<NamedDiagnosis[]> {
  const { repository } = project;
  let config: Config | undefined;
  const checks = [
    await check('hook', () => diagnoseHook(project)),
    await check('config', () => {
      config = loadConfig(repository);
      return diagnoseProject(project);
    }),
    await check('key', () => diagnoseKey(config)),
  ];
  return config ? [...checks, ...(await checksOfConfig(repository, config))] : checks;
}

async function checksOfConfig(repository: Repository, config: Config): Promise<NamedDiagnosis[]> {
  const { root: cwd, signal } = repository;
  return [
    await check('reviewer', () => diagnoseReviewer(config, { cwd, signal })),
    await check('records', () => diagnoseRecords(repository, config)),
  ];
}

async function diagnoseProject(project: Project): Promise<Diagnosis> {
  const { root } = project.repository;
  if (await exposesNodeModules(project))
    return warning('Git does not ignore node_modules, so every review would cover it.', INIT);
  const tarball = await findIgnoredTarball(project);
  if (tarball) {
    const fix = makeFix([['git', 'add', '--force', ...literalPaths([tarball.path])]], {
      folder: root,
    });
    return { status: 'warning', message: tarball.message, fix };
  }
  const hasFile = existsSync(join(root, CONFIG_FILE));
  return ok(
    hasFile ? `${CONFIG_FILE} is valid.` : `There is no ${CONFIG_FILE}: the defaults apply.`,
  );
}

async function check(
  name: string,
  run: () => Diagnosis | Promise<Diagnosis>,
): Promise<NamedDiagnosis> {
  try {
    return { name, ...(await run()) };
  } catch (error) {
    if (!(error instanceof ShipGateError) || error.code === 'aborted') throw error;
    return { name, status: 'failed', message: error.message, fix: error.fix };
  }
}

function diagnoseKey(config: Config | undefined): Diagnosis {
  const key = findSigningKey();
  if (!key) return failed('You have no signing key.', INIT);
  if (process.platform !== 'win32' && (statSync(key.file).mode & 0o077) !== 0) {
    return failed(`Other users can read ${key.file}.`, ['chmod', '600', key.file]);
  }
  if (!config) return ok('You have a signing key.');
  if (isSigner(config, key.publicKey)) return ok('Your key is listed under signers.');
  if (reviewsInCi(config)) return ok('CI signs the reviews that count, so your key is not listed.');
  const report = config.records === 'local' ? warning : failed;
  return report('Your key is not under signers, so your reviews count only for you.', INIT);
}

async function diagnoseRecords(repository: Repository, config: Config): Promise<Diagnosis> {
  const has = (path: string): boolean => existsSync(join(repository.root, path));
  const ci = Object.values(CI_FILES).find(({ workflow }) => has(workflow));
  const initTeam = [...INIT, '--team'];
  if (config.records === 'local') {
    return ci
      ? failed(`${ci.workflow} needs "records: shared".`, initTeam)
      : ok('Records are local: CI does not check them.');
  }
  if (ci && !has(ci.archive))
    return failed(`${ci.archive} is missing, and the workflow runs it.`, initTeam);
  if (config.records === 'shared') return ok('Receipts are shared, so CI will see them.');
  if (await ignoresReceipts(repository)) {
    return failed(`Git ignores receipts in ${RECORDS_FOLDER}, so CI will not see them.`, INIT);
  }
  const receipts = await uncommittedReceipts(repository);
  if (receipts.length === 0) return ok('Approving receipts are committed, so CI will see them.');
  const steps = [
    ['git', 'add', ...literalPaths(receipts)],
    ['git', 'commit', '-m', 'Record the review', ...literalPaths(receipts)],
  ];
  const message = 'Some receipts are not committed, so CI will not see them yet.';
  return { status: 'warning', message, fix: makeFix(steps, { folder: repository.root }) };
}

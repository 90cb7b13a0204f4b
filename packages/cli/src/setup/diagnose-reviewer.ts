import { hasCode, type Options } from '@ship-gate/core';
import { CONFIG_FILE, type Config } from '@ship-gate/gate/config';
import {
  type AgentSpec,
  chooseReviewer,
  isLoggedIn,
  loginFix,
  probeAgent,
} from '@ship-gate/review';
import { type Diagnosis, ok } from './diagnosis.ts';

/** Whether each reviewer could start. While one of a list can, the others' faults are warnings. */
export async function diagnoseReviewer(config: Config, options: Options): Promise<Diagnosis> {
  const { candidates } = chooseReviewer(config);
  const results = await Promise.all(candidates.map((spec) => diagnoseAgent(spec, options)));
  const message = results.map((result) => result.message).join(' ');
  const faults = results.filter((result) => result.status !== 'ok');
  if (faults.length === 0) return ok(message);
  const status = faults.length < results.length ? 'warning' : 'failed';
  return { status, message, fix: faults[0]?.fix };
}

async function diagnoseAgent(spec: AgentSpec, options: Options): Promise<Diagnosis> {
  const probe = await probeAgent(spec, options);
  if (!probe.installed) {
    const where = probe.fix ? '' : ` Install it, or correct agents.${spec.name} in ${CONFIG_FILE}.`;
    return { status: 'failed', message: `${probe.reason}.${where}`, fix: probe.fix };
  }
  const installed = `${[spec.name, probe.version].join(' ').trim()} is installed`;
  try {
    const hasLogin = await isLoggedIn(spec, options);
    if (hasLogin !== false) return ok(`${installed}${hasLogin ? ' and logged in' : ''}.`);
    return { status: 'failed', message: `${installed}, and not logged in.`, fix: loginFix(spec) };
  } catch (error) {
    if (!hasCode(error, 'agent-failed', 'agent-missing')) throw error;
    return { status: 'failed', message: error.message, fix: undefined };
  }
}

export {
  CONFIG_FILE,
  type Config,
  ConfigSchema,
  Count,
  findName,
  SEVERITIES,
  type Severity,
  Text,
} from './config.ts';
export { Duration } from './duration.ts';
export { globList } from './globs.ts';
export { loadConfig, loadConfigAt, loadReadableConfig, parseConfig } from './load-config.ts';
export { isLockFile } from './lock-files.ts';
export { isPersonal } from './personal.ts';
export { defaultBranch, findRemote } from './target.ts';
export {
  AGENT_NAMES,
  detectHost,
  effortProblem,
  isVendor,
  VENDORS,
  type Vendor,
} from './vendors.ts';

export {
  CONFIG_FILE,
  type Config,
  ConfigSchema,
  Count,
  findName,
  SEVERITIES,
  type Severity,
  Text,
  VENDORS,
} from './config.ts';
export { Duration } from './duration.ts';
export { globList } from './globs.ts';
export { loadConfig, loadConfigAt, parseConfig } from './load-config.ts';
export { isLockFile } from './lock-files.ts';
export { defaultBranch } from './target.ts';

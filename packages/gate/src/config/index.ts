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
export { loadConfig, parseConfig } from './load-config.ts';
export { defaultBranch } from './target.ts';

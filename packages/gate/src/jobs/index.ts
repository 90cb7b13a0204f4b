export { proveJob } from './job.ts';
export { claudeHome } from './plugin-job.ts';
export { codexHome, readCodexThread, readRollout, rolloutFiles, THREAD_ID } from './rollout.ts';
export type { CodexTurn } from './turns.ts';

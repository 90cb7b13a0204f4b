export type { AgentSpec, Job, Reply } from './agents/agent.ts';
export { detectAuthor } from './agents/host.ts';
export { runShell, type ShellResult } from './agents/process.ts';
export { type Probe, probeAgent } from './agents/program.ts';
export { runAgent } from './agents/run-agent.ts';
export { type Delivery, findInTranscript, type Search } from './agents/transcript.ts';

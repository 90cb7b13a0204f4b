export { hasLandedRebased } from './landed.ts';
export { baseOf, type FoundStep, pathsDigest } from './step.ts';

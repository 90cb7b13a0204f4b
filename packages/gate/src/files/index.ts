export { type Claim, isAlive, listClaims, reviewLock } from './claims.ts';
export { findInCommit } from './commit.ts';
export { sha256OfFile } from './digest.ts';
export { parseJson } from './json.ts';
export { decodeText, fileError, MEGABYTE, readBytes, readText } from './text.ts';
export { privateFolder, writeAtomically } from './write.ts';
export { parseYaml } from './yaml.ts';
export { readDocument } from './yaml-document.ts';
export { canonical } from './yaml-values.ts';

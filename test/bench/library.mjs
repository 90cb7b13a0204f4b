import { fingerprint } from '../../dist/core.js';

console.log(await fingerprint());

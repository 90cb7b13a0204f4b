// Stryker runs tests in threads, where Node ignores their HOME and would name the real one.
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';

os.homedir = () => process.env.HOME;
syncBuiltinESMExports();

// As much of Vitest as the bundled tests use.
import { format } from 'node:util';
import { expect as jestExpect } from 'expect';

let cleanUps = [];
let title;

export const describe = (_, declare) => declare();
export const expect = (actual) => jestExpect(actual);
export const afterAll = (cleanUp) => process.on('exit', cleanUp);
export const onTestFinished = (cleanUp) => cleanUps.push(cleanUp);
export const runningTest = () => title;

export function test(name, body) {
  const run = async () => {
    [title, cleanUps] = [name, []];
    try {
      await Promise.race([body(), deadlock()]);
    } catch (error) {
      // The next mutant is close to this one, so this test goes first.
      declared.parent.tests.sort((a, b) => (b === declared) - (a === declared));
      throw error;
    } finally {
      for (const cleanUp of cleanUps) cleanUp();
    }
  };
  const declared = globalThis.it(name, run).timeout(0);
}

test.each = (rows) => (name, body) => {
  for (const row of rows.map((one) => [one].flat())) test(format(name, row[0]), () => body(...row));
};

/** Fails once a test waits for no file and no program, as when a search waits for its own result. */
function deadlock() {
  return new Promise((_, reject) => {
    let idle = 0;
    const watch = setInterval(() => {
      const isBusy = process.getActiveResourcesInfo().some((kind) => /Process|Req|Imm/.test(kind));
      idle = isBusy ? 0 : idle + 1;
      if (idle === 5) reject(new Error('This test would wait forever.'));
    }, 200);
    onTestFinished(() => clearInterval(watch));
  });
}

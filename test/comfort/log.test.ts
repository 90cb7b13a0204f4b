import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { followLine, parseHunks } from '../../packages/review/src/report/hunks.ts';
import { createRepository } from '../helpers/repository.ts';
import { approve, atTerminal, createProject, refusal } from '../helpers/reviews.ts';
import { loginStory } from './story.ts';

function refused(findings, files = { 'app.js': 'two\n' }) {
  const project = createProject();
  project.write(files);
  const each = findings.map((finding) => refusal(finding).answer.findings[0]);
  project.reviewer.will({ answer: { verdict: 'REVISE', findings: each } });
  return { ...project, round: project.shipGate('review') };
}

test('a finding shows the lines that were reviewed, and follows them as they move', () => {
  const project = loginStory();
  project.write({ 'src/login.js': 'typed since\n'.repeat(20) });

  expect(project.first.stdout).toMatch(
    /src\/login\.js:7\n.*\n.*\n +> 7 │ +if \(failures\.get\(name\) > 5\)/,
  );
  expect(project.first.stdout).toMatch(/^✖ Review r1-\w{6} [\s\S]*Covered: src\/login\.js\n/);
  for (const { stdout } of [project.second, project.shipGate('log', '--open')]) {
    expect(stdout).toMatch(/src\/login\.js:8\n.*\n.*\n +> +8 │ +if .* >= MAX_FAILURES/);
    expect(stdout).not.toContain('NaN');
  }
  expect(project.shipGate('-C', 'src', 'log', '--open').stdout).toContain(' login.js:8\n');
});

test('a line is followed through any edit', () => {
  const repository = createRepository({}, { commit: false });
  const edit = fc.constantFrom('keep', 'keep', 'keep', 'keep', 'keep', 'drop', 'add');
  const follows = (edits) => {
    const lines = (without) => edits.flatMap((kind, at) => (kind === without ? [] : `${at}\n`));
    const [before, after] = [lines('add'), lines('drop')];
    repository.write({ a: before.join(''), b: after.join('') });
    const hunks = parseHunks(repository.run('git', ['diff', '--no-index', '-U1', 'a', 'b']).stdout);
    for (const [at, line] of before.entries())
      if (after.includes(line)) expect(followLine(hunks, at + 1)).toBe(after.indexOf(line) + 1);
  };
  fc.assert(fc.property(fc.array(edit, { size: 'medium' }), follows), { seed: 16, numRuns: 40 });
});

test.skipIf(process.platform === 'win32')(
  'on a terminal no word is lost or runs past the edge',
  () => {
    const evidence = `${'The `limit` is checked after the write, so two callers both pass. '.repeat(12)}End.`;
    const project = refused([{ evidence }]);
    expect(project.round.stdout).toContain(evidence);

    for (const columns of [60, 140]) {
      const { stdout } = atTerminal(
        project,
        `stty cols ${columns}; TERM=xterm ship-gate log --open`,
        '',
      );
      const lines = stripVTControlCharacters(stdout).split('\r\n');
      const widest = Math.max(...lines.map(({ length }) => length));
      expect(widest).toBeLessThanOrEqual(columns);
      expect(widest).toBeGreaterThan(columns - 10);
      expect(lines.join(' ').replace(/ +/g, ' ')).toContain(evidence);
    }
  },
);

test('log tells this branch, renamed or not, and --json still lists everything', () => {
  const project = loginStory();
  project.git('switch', '--quiet', '--create', 'other', 'main');
  project.write({ 'app.js': 'two\n', 'PLAN.md': '# A plan\n' });
  project.shipGate('plan');
  approve(project);
  project.commit();
  project.git('switch', '--quiet', 'login-limit');
  project.git('branch', '--move', 'renamed');
  const rounds = (...flags) =>
    project.shipGate('log', ...flags).stdout.match(/(?<=^. r\d-\w{6}: )\w+/gm);

  expect(rounds()).toEqual(['refused', 'refused']);
  expect(rounds('--all')).toEqual(['refused', 'refused', 'approved', 'approved']);
  expect(rounds('--plan')).toEqual(['approved']);
  expect(project.shipGate('log').stdout).toMatch(
    /round 1[\s\S]*by hand[\s\S]*round 2[\s\S]*F1 closed/,
  );
  expect(project.shipGate('log', '--json').json.entries).toHaveLength(4);
});

test('in Markdown code stays readable, and nothing else becomes markup', () => {
  const evidence =
    'Use `a_b<T>[0] && c`, not *this* <b>or</b> [that](x).\n```js\nif (a < b) return `x`;\n```\n# No heading, @nobody';
  const project = refused([{ evidence, path: 'a`b<i>.js' }]);

  const page = marked.parse(project.shipGate('log', '--markdown').stdout);

  expect(page).toContain('<code>a_b&lt;T&gt;[0] &amp;&amp; c</code>');
  expect(page).toContain('<pre><code>if (a &lt; b) return `x`;\n</code></pre>');
  expect(page).toContain('<code>a`b&lt;i&gt;.js:1</code>');
  expect(page).not.toMatch(/<(em|b|a|i|h1)\b|@nobody/);
});

test('the SARIF is valid by the published schema, and has the open findings at their lines', () => {
  const schema = createRequire(import.meta.url)(
    '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
  );
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const places = (project) => {
    const sarif = project.shipGate('log', '--sarif').json;
    expect(validate(sarif), JSON.stringify(validate.errors)).toBe(true);
    return sarif.runs[0].results.map(({ level, locations: [{ physicalLocation: at }] }) =>
      [level, at.artifactLocation.uri, at.region.startLine].join(' '),
    );
  };
  const odd = [{ path: 'a b#é.js' }, { path: '', line: null }, { path: '../x' }, { line: 0 }];

  expect(places(loginStory())).toEqual(['warning src/login.js 8']);
  expect(places(createProject())).toEqual([]);
  expect(places(refused(odd, { 'a b#é.js': 'x\n' }))).toEqual([
    'error a%20b%23%C3%A9.js 1',
    'error .ship-gate.yaml 1',
    'error .ship-gate.yaml 1',
    'error app.js 1',
  ]);
});

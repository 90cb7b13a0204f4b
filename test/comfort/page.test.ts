import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { createProject, refusal } from '../helpers/reviews.ts';
import { loginStory } from './story.ts';

const executablePath = which.sync('chromium', { nothrow: true });
const inChromium = test.runIf(executablePath || process.env.SHIP_GATE_TEST_ALL);

/** Opens `log --html` with no network. The page's own policy is off, so that it hides no fault. */
async function openPage(project) {
  const file = join(project.env.HOME, 'review.html');
  writeFileSync(file, project.shipGate('log', '--html').stdout);
  const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND'];
  // Chromium's socket lies in TMPDIR, and its path must be short.
  const env = { PATH: project.env.PATH, HOME: project.env.HOME };
  const browser = await chromium.launch({ executablePath, args, env });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({
    offline: true,
    bypassCSP: true,
    viewport: { width: 1000, height: 900 },
  });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  expect(requests).toHaveLength(1);
  return page;
}

/** In the page: the least contrast of any text with what lies behind it, as WCAG measures it. */
function leastContrast() {
  const light = (colour) => {
    const [red, green, blue] = colour
      .match(/[\d.]+/g)
      .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor.startsWith('rgb(') ? backgroundColor : behind(element.parentElement);
  };
  const ratios = [...document.querySelectorAll('main *')].map((element) => {
    const ratio = light(getComputedStyle(element).color) / light(behind(element));
    return Math.max(ratio, 1 / ratio);
  });
  return { contrast: Math.min(...ratios), isDark: light(behind(document.body)) < 0.2 };
}

inChromium('each finding is under its line, with its answers, in light and in dark', async () => {
  const page = await openPage(loginStory());

  const rows = await page.$$eval('.notes', (notes) =>
    notes.map((note) => [
      note.querySelector('a').textContent,
      note.previousElementSibling.textContent,
    ]),
  );
  expect(rows).toEqual([
    ['F2', expect.stringContaining('>= MAX_FAILURES')],
    ['F1', expect.stringContaining('?? 0) + 1')],
  ]);
  expect(await page.innerText('.finding[open]')).toMatch(/F2[\s\S]*by hand[\s\S]*support cannot/);
  expect(await page.locator('.round').allInnerTexts()).toEqual([
    expect.stringMatching(/refused[\s\S]*F2 author \(rejected\): Support/),
    expect.stringMatching(/refused[\s\S]*F1 closed: It starts/),
  ]);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { contrast, isDark } = await page.evaluate(leastContrast);
    expect(isDark).toBe(colorScheme === 'dark');
    expect(contrast).toBeGreaterThan(4.5);
    // docs/page.png is the light one of these.
    if (process.env.SHIP_GATE_TEST_PICTURES)
      await page.screenshot({
        path: join(process.env.SHIP_GATE_TEST_PICTURES, `page-${colorScheme}.png`),
        fullPage: true,
      });
  }
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

inChromium('markup in code, paths, findings and answers stays text', async () => {
  const markup = '"><img src=x onerror=alert(1)>&amp;<script>';
  const path = `${markup}.js`;
  const project = createProject({ files: { [path]: `old ${markup}</td></tr>\n` } });
  project.git('switch', '--quiet', '--create', '<img>');
  project.write({ [path]: `new ${markup}</td></tr>\n::error::{{x}} ##[group]\n` });
  const said = `${markup} \`${markup}\`\n\`\`\`\n${markup}\n\`\`\``;
  const { answer } = refusal({ path, title: markup, evidence: said, fix: said });
  project.reviewer.will({
    answer: { ...answer, summary: said, coverage: [said], limitations: [said] },
  });
  project.shipGate('review');
  project.shipGate('answer', 'F1', '--reject', said);

  const page = await openPage(project);

  expect(await page.locator('img, script').count()).toBe(0);
  expect(await page.locator('.d2h-ins td').allTextContents()).toEqual([
    `+new ${markup}</td></tr>`,
    '+::error::{{x}} ##[group]',
  ]);
  expect(await page.textContent('.notes .remark pre')).toBe(markup);
  expect(await page.textContent('.file summary b')).toContain('<img src=x');
  expect(await page.title()).toContain('<img>');
});

test('a secret that the reviewer did not see is in no output either', () => {
  const [token, password] = [
    `ghp_${randomBytes(18).toString('hex')}`,
    randomBytes(12).toString('hex'),
  ];
  const code = (last) => `const token = '${token}';\n${last}\n`;
  const files = { 'app.js': code('one();'), '.env': `DB_PASSWORD=${password}\nDEBUG=0\n` };
  const project = createProject({ files });
  project.write({ 'app.js': code('two();') });
  const findings = ['app.js', '.env'].flatMap((path) => refusal({ path, line: 2 }).answer.findings);
  project.reviewer.will({ answer: { verdict: 'REVISE', findings } });

  for (const line of [
    'review',
    'log --html',
    'log --open',
    'log --open --markdown',
    'log --open --json',
  ]) {
    const { stdout } = project.shipGate(...line.split(' '));
    expect(stdout, line).toMatch(/\[secret \d\]/);
    expect(stdout, line).not.toMatch(new RegExp(`${token.slice(4)}|${password}`));
  }
});

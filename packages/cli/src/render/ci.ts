// What a pull request's page shows of a decision or a round.
import { hash } from 'node:crypto';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { displayPath } from '@ship-gate/core';
import type { GateChange, Reason } from '@ship-gate/gate';
import type { Finding } from '@ship-gate/gate/records';
import type { Output } from '../context.ts';
import { inertInside } from '../terminal/inert.ts';
import { printable, printableLines } from '../terminal/text.ts';

interface CiReport {
  reasons?: (Omit<Reason, 'code' | 'fix'> & { code: string; fix?: Reason['fix'] })[];
  changes?: GateChange[];
  findings?: Finding[];
}

const GITLAB_SEVERITIES = { high: 'critical', medium: 'major', low: 'minor' };

/** Adds annotations and the step summary under GitHub Actions, and writes GitLab's report where asked. */
export function reportToCi(output: Output, report: CiReport): Output {
  const { reasons = [], changes = [] } = report;
  const findings = report.findings ?? reasons.flatMap((reason) => reason.findings ?? []);
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY, SHIP_GATE_CODE_QUALITY } = process.env;
  if (SHIP_GATE_CODE_QUALITY) writeCodeQuality(SHIP_GATE_CODE_QUALITY, findings);
  if (GITHUB_ACTIONS !== 'true') return output;
  if (GITHUB_STEP_SUMMARY) {
    // An indented block: nothing in it is Markdown, and no text can close it.
    const lines = output.text.map((line) => `    ${line}`);
    appendFileSync(GITHUB_STEP_SUMMARY, `### Ship gate\n\n${lines.join('\n')}\n\n`);
  }
  // GitHub shows only the first ten errors of a step.
  const annotations = [
    ...reasons.map(({ code, message, fix }) =>
      annotation('error', { title: `Ship gate (${code})` }, [
        fix ? `${message}. Run: ${fix.command}` : message,
      ]),
    ),
    ...findings.map((finding) => {
      const { id, severity, path, line } = finding;
      const place = path ? { file: displayPath(path), line } : {};
      const level = output.exitCode === 0 ? 'notice' : 'error';
      return annotation(
        level,
        { ...place, title: `Ship gate ${id} (${severity})` },
        textOf(finding),
      );
    }),
    ...changes
      .slice(0, 10)
      .map(({ path, kind, note }) =>
        annotation('error', { file: displayPath(path), title: 'Ship gate' }, [
          `${kind}, ${note ?? 'not reviewed'}`,
        ]),
      ),
  ];
  return { ...output, annotations };
}

function textOf({ title, evidence, fix }: Finding): string[] {
  if (!evidence) return ['Receipts hold no text. "ship-gate log" shows it where the review ran.'];
  return printableLines([title, evidence, fix && `Fix: ${fix}`].filter(Boolean).join('\n'));
}

function annotation(
  level: 'error' | 'notice',
  properties: Record<string, string | number | undefined>,
  lines: string[],
): string {
  const escaped = (text: string, special: RegExp): string =>
    printable(text).replace(special, encodeURIComponent);
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escaped(String(value), /[%:,]/g)}`,
  );
  const message = lines.map((line) => escaped(line, /%/g)).join('%0A');
  return inertInside(`::${level} ${pairs.join(',')}::${message}`);
}

function writeCodeQuality(file: string, findings: readonly Finding[]): void {
  const issues = findings.map((finding) => {
    const { id, severity, path, line } = finding;
    return {
      check_name: 'ship-gate',
      description: `${id}: ${textOf(finding).join(' ')}`,
      fingerprint: hash('sha256', JSON.stringify([id, path, line])),
      severity: GITLAB_SEVERITIES[severity],
      location: { path: path || '.', lines: { begin: line ?? 1 } },
    };
  });
  // The folder is the change's own checkout, where a file of this name may be a link.
  rmSync(file, { force: true });
  writeFileSync(file, JSON.stringify(issues), { flag: 'wx' });
}

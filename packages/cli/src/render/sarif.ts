import { hash } from 'node:crypto';
import { pathBytes } from '@ship-gate/core';
import { CONFIG_FILE, SEVERITIES } from '@ship-gate/gate/config';
import type { PlacedThread } from '@ship-gate/review';
import type { Log, Result } from 'sarif';
import { version } from '../../../../package.json';
import { speaker } from './findings.ts';

const LEVELS = { high: 'error', medium: 'warning', low: 'note' } as const;

/** SARIF 2.1.0, with one rule for each severity. */
export function toSarif(findings: readonly PlacedThread[]): Log {
  const rules = SEVERITIES.map((severity) => ({
    id: `ship-gate/${severity}`,
    shortDescription: { text: `An open review finding of ${severity} severity` },
    help: { text: 'Fix it, or reply with ship-gate answer. Only a reviewer closes it.' },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      { tool: { driver: { name: 'ship-gate', version, rules } }, results: findings.map(toResult) },
    ],
  };
}

function toResult(finding: PlacedThread): Result {
  const { id, severity, title, path, line, evidence, fix, remarks, raisedIn } = finding;
  const text = [
    `${id}: ${title ? `${title}\n\n` : ''}${evidence}`,
    ...(fix ? [`Fix: ${fix}`] : []),
    ...remarks.map((remark) => `${speaker(remark)}: ${remark.text}`),
  ].join('\n\n');
  // Code scanning rejects a result with no place, and an editor would open any file that one names.
  const isInside = path !== '' && !/^[\\/]|^\w:|(^|[\\/])\.\.([\\/]|$)/.test(path);
  const uri = isInside ? toUri(path) : CONFIG_FILE;
  const startLine = isInside && line && line >= 1 ? Math.floor(line) : 1;
  return {
    ruleId: `ship-gate/${severity}`,
    level: LEVELS[severity],
    // In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder.
    message: { text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: '%SRCROOT%' },
          region: { startLine },
        },
      },
    ],
    partialFingerprints: { 'shipGateFinding/v1': hash('sha256', `${raisedIn} ${id}`) },
    properties: { finding: id, review: raisedIn, path },
  };
}

// By the byte, since a path need not be UTF-8.
function toUri(path: string): string {
  return pathBytes(path)
    .toString('latin1')
    .replace(
      /[^\w.~/-]/g,
      (byte) => `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`,
    );
}

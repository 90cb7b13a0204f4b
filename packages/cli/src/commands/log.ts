import { ShipGateError } from '@ship-gate/core';
import { report } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { renderLog, renderOpen } from '../render/log.ts';
import { markdownLog, markdownOpen } from '../render/markdown.ts';
import { toSarif } from '../render/sarif.ts';
import { inertJson } from '../terminal/inert.ts';

type LogFlags = Partial<
  Record<'all' | 'plan' | 'open' | 'markdown' | 'sarif' | 'html' | 'json', true>
>;

export async function run(context: Context, flags: LogFlags): Promise<Output> {
  const { all, plan, open, markdown, sarif, html, json } = flags;
  if (json && (sarif || html))
    throw new ShipGateError(
      'bad-usage',
      `--json cannot be used with --${sarif ? 'sarif' : 'html'}.`,
    );
  // A program reads the whole record, and each receipt names its branch.
  const scope = plan ? 'plans' : all || (json && !open) ? 'all' : 'branch';
  const code = html ? 'change' : open || sarif ? 'lines' : undefined;
  const whole = await report({ ...context, scope, code });
  const findings = whole.findings.filter(({ status }) => status === 'open');

  async function render(): Promise<string[]> {
    if (sarif) return [inertJson(JSON.stringify(toSarif(findings), null, 2))];
    if (html) {
      const { reviewPage } = await import('../render/page/review.ts');
      return [reviewPage(open ? { ...whole, findings } : whole)];
    }
    if (markdown) return open ? markdownOpen(findings) : markdownLog(whole.entries);
    const folders = { root: whole.root, cwd: context.cwd };
    return open ? renderOpen(findings, folders) : renderLog(whole.entries, folders, scope);
  }
  return {
    exitCode: 0,
    json: open ? { findings } : { entries: whole.entries },
    text: json ? [] : await render(),
  };
}

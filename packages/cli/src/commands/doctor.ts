import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { NO, WARNING, YES } from '../render/marks.ts';
import { diagnose, type NamedDiagnosis } from '../setup/diagnose.ts';
import { openProject } from '../setup/project.ts';
import { printableLines } from '../terminal/text.ts';

const MARKS = { ok: YES, warning: WARNING, failed: NO };
const NAME_WIDTH = 'reviewer'.length;

export async function run(context: Context): Promise<Output> {
  const found = await diagnose(await openProject(context));
  const checks = found.map((check) =>
    check.status === 'ok'
      ? check
      : { ...check, fix: check.fix && runnable(check.fix, context.cwd) },
  );
  const ok = checks.every(({ status }) => status !== 'failed');
  return { exitCode: ok ? 0 : 1, json: { ok, checks }, text: checks.flatMap(renderCheck) };
}

function renderCheck(check: NamedDiagnosis): string[] {
  const [first, ...rest] = printableLines(check.message);
  const fix =
    check.status !== 'ok' && check.fix ? renderFix(check.fix).map((line) => line.slice(2)) : [];
  return [
    `${MARKS[check.status]} ${check.name.padEnd(NAME_WIDTH)}  ${first}`,
    ...[...rest, ...fix].map((line) => ' '.repeat(NAME_WIDTH + 4) + line),
  ];
}

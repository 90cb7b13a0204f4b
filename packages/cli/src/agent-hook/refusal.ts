import { asFlags, makeFix } from '@ship-gate/core';
import type { Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { isInside } from '../setup/project.ts';
import { printable } from '../terminal/text.ts';
import type { Bypass } from './bypass.ts';

/** Both agents stop a command on exit code 2 alone, and show the model what is on stderr. */
export function renderRefusal(
  bypass: Bypass & { root: string },
  cwd: string,
  author: string | undefined,
): Output {
  const { code, root } = bypass;
  const isHere = isInside(root, cwd);
  const toRun = (args: string[], needsPerson = false) =>
    runnable(
      makeFix([['ship-gate', ...args]], { folder: isHere ? undefined : root, needsPerson }),
      cwd,
    );
  const message = explain(bypass);
  const isPush = code !== 'hooks-path-saved';
  const fix = toRun(isPush ? ['review', ...asFlags({ commit: 'HEAD', author })] : ['doctor']);
  return {
    exitCode: 2,
    json: { refused: true, code, message, fix },
    text: [
      `✖ Ship gate refused this command, and none of it ran. ${printable(message)}`,
      ...renderFix(fix, isPush ? 'If the gate then blocks, get a review' : 'If the hook is broken'),
      '  Do not look for another way past the gate. If the review cannot be had, tell the user.',
      ...renderFix(toRun(['override', '--commit', 'HEAD', '--reason', 'WHY'], true)),
    ],
  };
}

function explain({ code, word }: Bypass): string {
  if (code === 'hooks-path-saved')
    return `Changing ${word} could turn the pre-push hook off. Leave that to the user.`;
  if (code === 'hooks-path')
    return `Another ${word} could skip the pre-push hook. Push without that setting.`;
  return `${word} would skip the pre-push hook. Push without it.`;
}

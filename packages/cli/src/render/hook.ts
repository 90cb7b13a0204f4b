import type { Output } from '../context.ts';
import type { HookState } from '../setup/check-hook.ts';
import { printable } from '../terminal/text.ts';
import { renderFix, runnable } from './fix.ts';
import { WARNING } from './marks.ts';

/** `output`, and what `checkHook` found. A hook that is as it should be adds nothing. */
export function withHook(output: Output, found: HookState, cwd: string): Output {
  if (found.state === 'on' || found.state === 'unused') return output;
  const hook = found.state === 'off' ? { ...found, fix: runnable(found.fix, cwd) } : found;
  const lines =
    hook.state === 'off'
      ? [`${WARNING} ${printable(hook.message)}`, ...renderFix(hook.fix, 'For the hook')]
      : [`${WARNING} The pre-push hook was off, and is on again.`];
  return {
    ...output,
    json: Object.assign({}, output.json, { hook }),
    text: [...output.text, ...lines],
  };
}

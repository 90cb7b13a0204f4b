import type { Exemption, RefDecision } from '@ship-gate/gate';
import { colour, printable } from '../terminal/text.ts';
import { renderDecision } from './decision.ts';

const EXEMPTIONS: Record<Exemption, string> = {
  deletion: 'a deletion needs no review',
  'not-gated': 'not gated, by push.refs',
  'already-on-remote': 'the remote already has this commit',
  'level-with-upstream': "this commit is on upstream's default branch",
  receipts: 'receipts need no review',
  'no-policy': 'the default branch has no .ship-gate.yaml yet',
};

export function renderRef(ref: RefDecision): string[] {
  const name = ref.ref.replace(/^refs\/(heads|tags)\//, '');
  if ('decision' in ref) return renderDecision(ref.decision, name);
  return [colour.dim(`· Ship gate lets ${printable(name)} pass: ${EXEMPTIONS[ref.exemption]}`)];
}

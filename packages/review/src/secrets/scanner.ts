import { isCode, isProgram } from '../diff/kinds.ts';
import { findForms } from './forms.ts';
import { findLiterals, type Syntax } from './literals.ts';
import type { Secret } from './secret.ts';
import { findWithSecretlint } from './secretlint.ts';
import { findInManifests, findInStore, isStore } from './stores.ts';
import { isMadeUp, isPlaceholder } from './values.ts';

/** Where a text comes from. A commit message or a reviewer's answer has no path. */
export interface Origin {
  path?: string;
  /** Its owner keeps these bytes from git, as with `skip-worktree`. */
  isLocal?: boolean;
}

const SETTINGS =
  /(^|\/)\.?[^/.]+$|\.(ya?ml|properties|ini|cfg|conf|cnf|service|sh|bash|zsh)$|dockerfile/i;
const YAML = /\.ya?ml(\.(j2|tpl|tmpl|template|example|sample|dist|bak|orig))?$/i;
const DOCUMENT = /\.(md|markdown|rst|adoc|txt)$/i;
const MAKEFILE = /(^|\/)((gnu)?make|just)file$|\.mk$/i;
const BY_EVIDENCE = ['token', 'password', 'likely'];

/** The secret values in a text, in order. None overlaps another, or spans lines. */
export function findSecrets(source: string, origin: Origin = {}): Secret[] {
  // In a string, `\n` ends a word. A byte-order mark starts a line. The length stays the same.
  const text = source.replace(/(?<!\\)\\[nr]/g, '\\ ').replace(/^\xef\xbb\xbf/, '\n\n\n');
  const syntax = syntaxOf(source, origin);
  const found = [
    // Secretlint's pattern for Slack also takes `xoxb-your-token`.
    ...findWithSecretlint(text).filter(({ start, end }) => /[A-Z\d]/.test(text.slice(start, end))),
    ...findForms(text),
    ...(YAML.test(origin.path ?? '') ? findInManifests(text) : []),
    ...findLiterals(text, syntax),
    ...(syntax.holdsSecrets ? findInStore(text, syntax) : []),
  ];
  return merged(
    found.map((secret) =>
      opensNothing(secret, text) ? { ...secret, evidence: 'likely' } : secret,
    ),
  );
}

function syntaxOf(text: string, { path = '', isLocal = false }: Origin): Syntax {
  const start = Buffer.from(text.slice(0, 100));
  const holdsSecrets = isLocal || isStore(path);
  const hasBareValues = !isProgram(path, start) && (holdsSecrets || SETTINGS.test(path));
  return {
    hasBareValues,
    isScript: isCode(path, start),
    holdsSecrets,
    isDocument: DOCUMENT.test(path),
    hasTargets: MAKEFILE.test(path),
  };
}

/** A placeholder, a made-up token, or a test key such as Stripe prints in its manual. */
function opensNothing({ start, end, evidence }: Secret, text: string): boolean {
  const value = text.slice(start, end);
  return evidence === 'token'
    ? isMadeUp(value) || /^[sr]k_test_/.test(value)
    : isPlaceholder(value);
}

/** Several rules often find one value. It keeps their widest extent, and their best evidence. */
function merged(found: Secret[]): Secret[] {
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) {
      secrets.push(secret);
      continue;
    }
    const isBetter = BY_EVIDENCE.indexOf(secret.evidence) < BY_EVIDENCE.indexOf(last.evidence);
    Object.assign(last, isBetter ? secret : {}, {
      start: last.start,
      end: Math.max(last.end, secret.end),
    });
  }
  return secrets;
}

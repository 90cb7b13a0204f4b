import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Secret } from './secret.ts';

const LEFT_OUT = [
  // With this one, a comment in a change would exempt the line below it.
  'filter-comments',
  // These report a whole file, block or URL, and a mask must cover the value alone.
  ...['aws', 'gcp', 'privatekey', 'basicauth', 'database-connection-string'],
].map((name) => `@secretlint/secretlint-rule-${name}`);
const RULES = rules.filter(({ meta }) => !LEFT_OUT.includes(meta.id));

/**
 * The tokens that secretlint's rules know. They are called without its engine, whose profiler
 * keeps an entry for every file and rule, and searches them all each time.
 */
export function findWithSecretlint(content: string): Secret[] {
  const found: Secret[] = [];
  for (const rule of RULES) {
    const kind = `${rule.meta.id.replace(/.*-rule-/, '')} token`;
    const context: Partial<SecretLintRuleContext> = {
      createTranslator: () => (messageId) => ({
        message: '',
        messageId: String(messageId),
        data: undefined,
      }),
      report: ({ range: [start, end] }) => found.push({ start, end, kind, evidence: 'token' }),
    };
    rule.create(context as SecretLintRuleContext, {}).file?.({ content } as SecretLintSourceCode);
  }
  return found;
}

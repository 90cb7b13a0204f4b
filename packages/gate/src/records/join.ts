import { outcomeOf } from './outcome.ts';
import { type Finding, openFindings, type Receipt } from './receipt.ts';

const NOT_HERE = 'Its text is not in this clone.';

/**
 * A receipt with the reviewer's words put back: from its `result`, and for older findings from the
 * receipts that it `follows`. A receipt of format 1 has its own.
 */
export function withProse(
  receipt: Receipt,
  result: string | undefined,
  follows: () => readonly Receipt[],
): Receipt {
  const inherited = receipt.earlier.some(({ evidence }) => !evidence)
    ? follows().flatMap(openFindings)
    : [];
  const earlier = receipt.earlier.map((ruling) => {
    // Two clones can both raise an F3. One is then renumbered, so a finding is matched by its place.
    const twins = inherited.filter(
      ({ path, line }) => line === ruling.line && [path, ''].includes(ruling.path),
    );
    return withWords(ruling, twins.find(({ id }) => id === ruling.id) ?? twins[0]);
  });
  const status = receipt.outcome === 'approved' ? 'resolved' : 'open';
  const outcome =
    result === undefined ? undefined : outcomeOf(result, { blockOn: 'high', earlier, status });
  const said = outcome?.kind === 'unusable' ? undefined : outcome;
  const summary = receipt.summary || (said?.summary ?? '');
  return {
    ...receipt,
    summary,
    limitations: said?.limitations ?? receipt.limitations,
    earlier: earlier.map((ruling, at) => ({
      ...ruling,
      reason: ruling.reason || (said?.earlier[at]?.reason ?? ''),
    })),
    findings: receipt.findings.map((finding, at) =>
      withWords(
        finding,
        finding.implied && receipt.findings.length === 1
          ? { ...finding, evidence: summary }
          : said?.found[at],
      ),
    ),
  };
}

function withWords<Said extends Finding>(
  finding: Said,
  source: Omit<Finding, 'id'> | undefined,
): Said {
  if (finding.evidence) return finding;
  const { id, severity } = finding;
  return { ...finding, ...source, id, severity, evidence: source?.evidence || NOT_HERE };
}

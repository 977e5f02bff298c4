// What becomes of a finding. A serious one stays open until a reviewer closes it, or the person approves the change.
import type { Finding, FindingsAnswer } from '../../schemas/types/answers/findings.ts';

export interface TrackedFinding extends Finding {
  id: number;
  /** The author's reason, for each time that it declined. */
  refusals: string[];
  /** A later reviewer's reason for keeping it open. */
  upheld?: string;
  /** A later reviewer's reason for closing it. */
  closed?: string;
  /** How its probe did on the latest commit. */
  probeFails?: boolean;
}

export function isSerious({ severity }: Finding): boolean {
  return severity !== 'minor';
}

export function isOpen({ closed }: TrackedFinding): boolean {
  return closed === undefined;
}

/** Closed by a fix, as opposed to an argument. */
export function wasFixed(finding: TrackedFinding): boolean {
  return !isOpen(finding) && !(finding.probeFails ?? finding.refusals.length > 0);
}

export function claimsFault({ kind }: Finding): boolean {
  return kind === 'bug' || kind === 'security';
}

/** The author hears a reviewer's answer to its refusal once. After a second refusal the person decides. */
export function isForAuthor(finding: TrackedFinding): boolean {
  const { length } = finding.refusals;
  return isOpen(finding) && (length === 0 || (length === 1 && finding.upheld !== undefined));
}

/** Declined, and no reviewer has weighed the reason yet. */
export function isDisputed(finding: TrackedFinding): boolean {
  return isOpen(finding) && isSerious(finding) && finding.refusals.length > 0 && finding.upheld === undefined;
}

/** Where its probe has come to pass, a reviewer's silence is agreement. */
export function needsRuling(finding: TrackedFinding): boolean {
  return isOpen(finding) && isSerious(finding) && finding.probeFails !== false;
}

/** The findings after another review. A minor one lapses, unless it was declined: the reviewer can raise it again. */
export function afterReview(
  earlier: readonly TrackedFinding[],
  { findings, rulings = [] }: Pick<FindingsAnswer, 'findings' | 'rulings'>,
): TrackedFinding[] {
  const ruled = earlier.map((finding) => {
    if (!isOpen(finding)) return finding;
    const ruling = rulings.find(({ id }) => id === finding.id);
    if (ruling) return { ...finding, [ruling.state === 'closed' ? 'closed' : 'upheld']: ruling.reason };
    if (needsRuling(finding)) return { ...finding, upheld: finding.upheld ?? 'The reviewer did not close it.' };
    const isLeft = !isSerious(finding) && finding.refusals.length > 0;
    return isLeft ? finding : { ...finding, closed: 'The next review did not raise it again.' };
  });
  const added = findings.map((finding, index) => ({
    ...finding,
    id: earlier.length + index + 1,
    refusals: [],
    ...(finding.probe !== undefined && { probeFails: true }),
  }));
  return [...ruled, ...added];
}

/** Gives each reason to the finding whose number it begins with. One without a number counts for all the rest. */
export function afterRefusals(findings: readonly TrackedFinding[], reasons: readonly string[]): TrackedFinding[] {
  const numberIn = (reason: string): number => Number(/^\W*(?:finding\W*)?(\d+)/i.exec(reason)?.[1]);
  const general = reasons.filter((reason) => !findings.some(({ id }) => id === numberIn(reason))).join(' ');
  return findings.map((finding) => {
    const reason = reasons.find((one) => numberIn(one) === finding.id) ?? general;
    return isForAuthor(finding) && reason ? { ...finding, refusals: [...finding.refusals, reason] } : finding;
  });
}

export function placeOf({ file, line }: Finding): string {
  return line ? `${file}:${line}` : file;
}

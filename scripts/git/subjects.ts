/** The styles of a commit subject or a title, from the most particular to the least. */
const STYLES = {
  conventional: /^(?:feat|fix|docs?|style|refactor|perf|tests?|build|ci|chore|revert|deps)(?:\([^()]+\))?!?: \S/,
  ticket: /^\[?(?:[A-Z][A-Z0-9]+|gh|bpo)-\d+\]?[: ]/,
  gitmoji: /^(?::[a-z_]+:|\p{Extended_Pictographic})/u,
  bracketed: /^\[[^\]]+\]:? ?\S/,
  prefixed: /^[\w./*()@`-]+(?:, ?[\w./*-]+)*: \S/,
  capitalized: /^\p{Lu}\p{Ll}+ /u,
};

export type Convention = keyof typeof STYLES | 'freeform';

export const CONVENTIONS = [...Object.keys(STYLES), 'freeform'] as Convention[];

const SHARE_FOR_CONVENTION = 0.6;

/** A convention that we do not know asks for nothing. */
export function followsConvention(subject: string, convention: string): boolean {
  return Object.entries(STYLES).every(([name, style]) => name !== convention || style.test(subject));
}

export function conventionOf(subjects: readonly string[]): Convention {
  const isUsual = (convention: Convention): boolean =>
    subjects.filter((subject) => followsConvention(subject, convention)).length / subjects.length >=
    SHARE_FOR_CONVENTION;
  return CONVENTIONS.find(isUsual) ?? 'freeform';
}

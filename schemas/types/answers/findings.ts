// @generated from schemas/answers/findings.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What a review found.
 */
export interface FindingsAnswer {
  /**
   * What you ran, in a sentence or two
   */
  tried?: string;
  /**
   * @maxItems 12
   */
  findings: Finding[];
  /**
   * On each earlier finding that is open
   *
   * @maxItems 60
   */
  rulings?: {
    id: number;
    reason: string;
    state: 'closed' | 'open';
  }[];
  /**
   * What the change leaves wrong, beyond what its author admits; usually nothing
   *
   * @maxItems 5
   */
  limits?: string[];
}
export interface Finding {
  file: string;
  line: number | null;
  kind: 'bug' | 'test' | 'docs' | 'style' | 'scope' | 'security' | 'commit' | 'process' | 'description';
  severity: 'blocker' | 'major' | 'minor';
  description: string;
  fix: string;
  /**
   * For a bug or a security fault: the id of the probe that fails on the head
   */
  probe?: string;
  /**
   * In its place: why nothing that runs here can show it
   */
  unprobed?: string;
}

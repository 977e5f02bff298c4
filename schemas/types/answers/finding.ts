// @generated from schemas/answers/finding.schema.json by `npm run types`. DO NOT EDIT.

/**
 * A comment on an issue for which there will be no pull request.
 */
export interface FindingAnswer {
  /**
   * nothing: no comment would help. mistaken: there is a bug to fix after all
   */
  kind: 'already_fixed' | 'duplicate' | 'not_reproducible' | 'decision' | 'nothing' | 'mistaken';
  vulnerability: boolean;
  /**
   * Markdown, as the person would write it
   */
  text?: string;
  /**
   * Lines of shell, run at the top of a built copy, that exit with 0 only if the bug is absent. Needed for already_fixed and not_reproducible
   */
  probe?: string;
  /**
   * The id of the one that fixed it
   */
  commit?: string;
  duplicate_of?: number;
  /**
   * Words of that issue which show the same problem
   */
  quote?: string;
}

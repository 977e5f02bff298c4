// @generated from schemas/answers/proposal.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What a project wants to hear before a pull request.
 */
export interface ProposalAnswer {
  /**
   * issue: only that one exists. agreement: a maintainer's yes. nothing: the rule is not for this change, or they have agreed
   */
  needs: 'issue' | 'agreement' | 'nothing';
  vulnerability: boolean;
  /**
   * For nothing: the words of the guide or the maintainer
   */
  quote?: string;
  /**
   * For a new issue
   */
  title?: string;
  /**
   * Markdown, as the person would write it
   */
  text?: string;
}

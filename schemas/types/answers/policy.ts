// @generated from schemas/answers/policy.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the guides ask of an outside contributor who works with an AI agent.
 */
export interface PolicyAnswer {
  ai: 'banned' | 'conditional' | 'unclear' | 'none';
  /**
   * @maxItems 30
   */
  demands: {
    /**
     * verdict: the line behind ai. own_words: a person must write the PR's text or replies. assignment_first: be assigned or vouched for before a PR. no_trailer: some AI trailer is forbidden. rebase, squash: wanted of the author. discussion_first: an issue must precede a PR
     */
    kind:
      | 'verdict'
      | 'disclosure'
      | 'trailer'
      | 'no_trailer'
      | 'no_ai_on_starter_issues'
      | 'human_review'
      | 'own_words'
      | 'assignment_first'
      | 'dco'
      | 'cla'
      | 'pr_limit'
      | 'no_force_push'
      | 'rebase'
      | 'squash'
      | 'base_branch'
      | 'discussion_first'
      | 'security_channel'
      | 'closed_to_outsiders';
    path: string;
    /**
     * The shortest exact span that carries the rule
     */
    quote: string;
  }[];
  /**
   * If the repo dictates it
   */
  disclosure_wording?: string;
  /**
   * Filled in, as in "Assisted-by: Claude Code"
   */
  trailer?: string;
  max_open_prs?: number;
  /**
   * That bug fixes go against, if the guide gives its exact name
   */
  base_branch?: string;
  /**
   * @maxItems 10
   */
  doubts: (
    | {
        reason: string;
        path: string;
        quote: string;
      }
    | string
  )[];
}

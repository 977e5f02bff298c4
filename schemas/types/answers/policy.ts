// @generated from schemas/answers/policy.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the guides ask of an outside contributor who works with an AI agent.
 */
export interface PolicyAnswer {
  /**
   * banned: code that an AI wrote is refused. conditional: accepted, perhaps on terms. none: no rule on it. unclear: the words can be read either way.
   */
  ai: 'banned' | 'conditional' | 'unclear' | 'none';
  /**
   * Each rule that binds this pull request. Leave out what is only suggested.
   *
   * @maxItems 30
   */
  demands: {
    /**
     * verdict: the line behind `ai`. human_review: a person must review or publish, or say that they did. own_words: a person must write the PR's description or replies, not other text. assignment_first: be assigned, approved or vouched for before a PR. no_trailer: some AI trailer is forbidden, even if another is wanted. rebase, squash: wanted of the author. discussion_first: an issue or discussion must precede a PR. security_channel: where to report a vulnerability privately. closed_to_outsiders: no PRs from outside.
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
     * Its exact words.
     */
    quote: string;
  }[];
  /**
   * Only if the repo dictates the disclosure's words: those words.
   */
  disclosure_wording?: string;
  /**
   * The wanted commit trailer, filled in, such as `Assisted-by: Claude Code`. Add your model's name if the form has one.
   */
  trailer?: string;
  /**
   * The number in a pr_limit.
   */
  max_open_prs?: number;
  /**
   * The branch that a bug fix must be opened against, if the guide names one.
   */
  base_branch?: string;
  /**
   * Only what the person must settle before work begins. Usually empty.
   *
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

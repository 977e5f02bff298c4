// @generated from schemas/policy.schema.json by `npm run types`. DO NOT EDIT.

/**
 * Whether code that an AI wrote is refused, accepted on terms, in doubt, or not spoken of.
 */
export type AiVerdict = 'banned' | 'conditional' | 'unclear' | 'none';
/**
 * The rule, as docs/checks.md describes it. `verdict` marks the words behind `ai`.
 */
export type DemandKind =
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

/**
 * What a repo asks of a contribution made with AI, as the model read it, with checked quotations.
 */
export interface Policy {
  /**
   * The repo, as owner/name.
   */
  repo?: string;
  /**
   * When the policy was read.
   */
  generated_at?: string;
  /**
   * A fingerprint of the guides. While it is unchanged, this reading still holds.
   */
  digest: string;
  /**
   * `code` where the model was not asked: there is no guide.
   */
  read_by: 'code' | 'model';
  ai: AiVerdict;
  /**
   * Each rule that the repo has, with the words that state it.
   */
  demands: Demand[];
  /**
   * The disclosure's words where the repo dictates them, as one inert paragraph.
   */
  disclosure_wording?: string;
  /**
   * The wanted trailer, as one line.
   */
  trailer?: string;
  /**
   * How many pull requests one person may have open.
   */
  max_open_prs?: number;
  /**
   * The branch that the guides want pull requests opened against. It may not exist.
   */
  base_branch?: string;
  /**
   * A fingerprint of the file that states a ban.
   */
  ban_digest?: string;
  /**
   * What the person must settle before the run goes on.
   */
  doubts: Doubt[];
}
export interface Demand {
  kind: DemandKind;
  /**
   * The file.
   */
  path: string;
  /**
   * Where the words start, counted from 1.
   */
  line: number;
  /**
   * The words.
   */
  quote: string;
}
export interface Doubt {
  /**
   * What raised the doubt.
   */
  kind: 'link_only' | 'trap' | 'stop_string' | 'unread' | 'unclear' | 'model';
  /**
   * One sentence for the person. It never repeats a trap.
   */
  reason: string;
  /**
   * The file to look at.
   */
  path?: string;
  /**
   * The line to look at, counted from 1.
   */
  line?: number;
  /**
   * The words in doubt. Never those of a trap.
   */
  quote?: string;
}

// @generated from schemas/control.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What authorized people have told us to do, by issue or pull request.
 */
export interface ControlFile {
  /**
   * By owner/name#NUMBER.
   */
  items: {
    [k: string]: Control;
  };
}
/**
 * The control record of one issue or pull request.
 */
export interface Control {
  /**
   * What the latest command left it as.
   */
  status: 'armed' | 'paused' | 'stopped';
  /**
   * The graph that was asked for. Only a shipped name counts.
   */
  loop?: string;
  invitation?: Invitation;
  /**
   * The run that answers the invitation.
   */
  run_id?: string;
  /**
   * Its run has escalated, and has been told to go on.
   */
  is_resuming?: boolean;
  /**
   * Runs that were told to stop.
   */
  dismissed: string[];
  /**
   * The comments whose commands are spent.
   */
  handled: string[];
}
/**
 * What armed it: a comment, or the operator's own join.
 */
export interface Invitation {
  /**
   * The comment's id, or one made for the join.
   */
  id: string;
  /**
   * The comment's page, or the thread's.
   */
  url: string;
  /**
   * Whose word it was.
   */
  by: string;
  /**
   * When.
   */
  at: string;
}

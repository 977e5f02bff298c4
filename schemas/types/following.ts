// @generated from schemas/following.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the last sync found, apart from the records of runs.
 */
export interface Following {
  /**
   * The last sync or, before any, when the first of these runs was added.
   */
  synced_at: string;
  /**
   * The ids of the runs that follow a pull request, so that the line at Claude Code's start need read no others. Some may have ended since.
   */
  runs: string[];
  /**
   * The person's pull requests that no run follows: those open, and those that ended lately.
   */
  unfollowed?: Unfollowed[];
  /**
   * Digests of what the last desktop notifications told.
   */
  notified?: string[];
  /**
   * The URLs of the person's earlier pull requests whose reviews have been gathered for cards.
   */
  learned_from?: string[];
}
export interface Unfollowed {
  /**
   * GitHub's id for it.
   */
  id: string;
  /**
   * owner/name, in lower case.
   */
  repo: string;
  /**
   * Its number.
   */
  number: number;
  /**
   * Its page.
   */
  url: string;
  /**
   * Outside text.
   */
  title: string;
  /**
   * Merged also where it was closed with a label that says so.
   */
  state: 'draft' | 'open' | 'merged' | 'closed';
  /**
   * Whose turn it is, while it is open.
   */
  on?: 'person' | 'maintainer' | 'github';
  /**
   * For the person. It can hold outside text.
   */
  why: string;
  /**
   * The keys of what it needs of the person.
   */
  needs: string[];
  /**
   * The keys of what they have dismissed.
   */
  dismissed: string[];
  /**
   * When a sync found it merged or closed.
   */
  ended_at?: string;
}

// @generated from schemas/classified_comments.schema.json by `npm run types`. DO NOT EDIT.

/**
 * A run's review comments by intent. Suspicious comments never get here.
 */
export type ClassifiedComments = ClassifiedComment[];

export interface ClassifiedComment {
  /**
   * GitHub's id for the comment.
   */
  id: number | string;
  /**
   * Who wrote it.
   */
  login: string;
  /**
   * Whether they maintain the repo.
   */
  is_maintainer: boolean;
  /**
   * What the comment wants.
   */
  class: 'nit' | 'refactor' | 'concern' | 'question';
  /**
   * The file that it is on, if any.
   */
  file?: string | null;
  /**
   * Its pull request, where that is not the run's own.
   */
  pr_url?: string;
  /**
   * The line that it is on, if any.
   */
  line?: number | null;
  /**
   * An excerpt, inside delimiters.
   */
  body: string;
}

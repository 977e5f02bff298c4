// @generated from schemas/answers/own-work.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the person says of their own work. It counts once they have approved it.
 */
export interface OwnWorkAnswer {
  /**
   * How much of it AI wrote
   */
  ai: 'none' | 'some' | 'all';
  /**
   * Which tool and for what, in their words
   */
  detail?: string;
  /**
   * The untracked files or folders that go
   *
   * @maxItems 200
   */
  untracked?: string[];
  /**
   * False leaves the uncommitted edits behind
   */
  edits?: boolean;
}

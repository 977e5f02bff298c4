// @generated from schemas/watch.schema.json by `npm run types`. DO NOT EDIT.

/**
 * How far the watcher has read, and what it has still to do.
 */
export interface WatchState {
  /**
   * By owner/name.
   */
  repos: {
    [k: string]: Cursor;
  };
  /**
   * The ids of new comments by authorized people, by the owner/name#NUMBER whose thread is still to be read.
   */
  due: {
    [k: string]: string[];
  };
  /**
   * Since when a thread in due has been read without showing all of its new comments, by owner/name#NUMBER.
   */
  lagging?: {
    [k: string]: string;
  };
  /**
   * The unfinished runs that the watcher attends to, by id.
   */
  runs: {
    [k: string]: WatchedRun;
  };
}
/**
 * A place in a repo's comments.
 */
export interface Cursor {
  /**
   * Of the newest page, for a conditional request.
   */
  etag?: string;
  /**
   * The time of the newest comment at the first look. Nothing older is a command.
   */
  began: string;
  /**
   * The latest change that was read.
   */
  since: string;
  /**
   * The changes that were read in the minute up to then.
   */
  seen: string[];
}
/**
 * What one run is owed.
 */
export interface WatchedRun {
  /**
   * The owner/name#NUMBER whose commands steer it.
   */
  item?: string;
  /**
   * News that it has not been woken for yet.
   */
  calls: number;
  /**
   * Where it stood when the model was last started.
   */
  place?: string;
  /**
   * How often the model was started there.
   */
  starts: number;
}

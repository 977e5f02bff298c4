// @generated from schemas/batches.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The latest loop and the latest fleet. Where each contribution stands is in its own run.
 */
export interface Batches {
  loop?: Batch;
  fleet?: Batch;
}
/**
 * Contributions that were asked for together: one by one for a loop, at once for a fleet.
 */
export interface Batch {
  /**
   * When it was asked for.
   */
  started_at: string;
  /**
   * When its summary was first given. Its runs may still wait for approval or review.
   */
  ended_at?: string;
  /**
   * When its budget is spent.
   */
  deadline?: string;
  /**
   * How many contributions were asked for.
   */
  size: number;
  /**
   * Why it started fewer than that, in our own words.
   */
  stopped?: string;
  /**
   * It was told to stop, so no more work is handed out.
   */
  called_off?: boolean;
  /**
   * The contributions so far, in order, each to a different repo.
   */
  members: BatchMember[];
}
export interface BatchMember {
  /**
   * owner/name, in lower case.
   */
  repo: string;
  /**
   * The issue, where the person named one.
   */
  issue?: number;
  /**
   * Its run, once that has started.
   */
  run_id?: string;
  /**
   * Why it could not start. It can hold outside text.
   */
  failure?: string;
  /**
   * A brief has told the model to drive its run.
   */
  handed_out?: boolean;
  /**
   * The digest of its last question that was put to the person.
   */
  asked?: string;
}

// @generated from schemas/answers/inspection.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What one review of the invited loop covered and found.
 */
export interface InspectionAnswer {
  /**
   * What you checked and how, in a few sentences
   */
  examined: string;
  /**
   * Empty if there are none
   *
   * @maxItems 6
   */
  findings: {
    /**
     * File and line
     */
    place: string;
    /**
     * True sends the change back; false is a note for the approver
     */
    blocking: boolean;
    /**
     * What is wrong, how to see it, and the smallest fix
     */
    description: string;
    /**
     * The id of a probe that shows it by failing on the head
     */
    probe?: string;
  }[];
}

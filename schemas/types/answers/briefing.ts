// @generated from schemas/answers/briefing.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the person who approves needs to know.
 */
export interface BriefingAnswer {
  /**
   * For the pull request, in the project's convention
   */
  title: string;
  /**
   * What changes and why; it also opens the pull request
   */
  summary: string;
  /**
   * Where to look first and what to decide, most important first
   *
   * @maxItems 5
   */
  attention: string[];
  /**
   * True only if merging this settles the whole issue
   */
  closes: boolean;
  template?: {
    path: string;
    /**
     * The whole template in Markdown, filled in
     */
    filled: string;
    /**
     * Its sentences, outside boxes, by which the sender promises or grants something
     *
     * @maxItems 10
     */
    declares?: string[];
  };
}

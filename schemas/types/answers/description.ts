// @generated from schemas/answers/description.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The words of the pull request.
 */
export interface DescriptionAnswer {
  title: string;
  /**
   * Cause and fix, in two to five sentences of Markdown
   */
  summary: string;
  /**
   * @deprecated
   * Without `template`: text for its other headings, by heading
   */
  sections?: {
    [k: string]: string;
  };
  /**
   * @deprecated
   * Without `template`: the numbers of its boxes that are true, from 1
   *
   * @maxItems 60
   */
  tick?: number[];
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
  /**
   * For the person only: up to three things a reviewer may ask them, each with its answer
   *
   * @minItems 1
   * @maxItems 3
   */
  explain: string[];
}

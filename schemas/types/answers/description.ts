// @generated from schemas/answers/description.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The words of the pull request.
 */
export interface DescriptionAnswer {
  title: string;
  /**
   * Markdown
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
    filled: string;
    /**
     * Its sentences, outside boxes, that promise or grant something
     *
     * @maxItems 10
     */
    declares?: string[];
  };
  /**
   * For the person only: what a reviewer may ask, with the answer
   *
   * @minItems 1
   * @maxItems 3
   */
  explain: string[];
  /**
   * A new reason for having no test
   */
  untestable?: string;
}

// @generated from schemas/answers/decision.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the maintainers' replies to a proposal come to.
 */
export interface DecisionAnswer {
  /**
   * otherwise: they want it done another way. question: they ask the person something. none: nothing is decided yet
   */
  decision: 'agreed' | 'otherwise' | 'refused' | 'question' | 'none';
  /**
   * Their words that say so
   */
  quote?: string;
}

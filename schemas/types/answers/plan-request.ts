// @generated from schemas/answers/plan-request.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the person wants of another plan.
 */
export interface PlanRequestAnswer {
  /**
   * Their words
   */
  note: string;
}

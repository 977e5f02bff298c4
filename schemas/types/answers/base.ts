// @generated from schemas/answers/base.schema.json by `npm run types`. DO NOT EDIT.

/**
 * Which branch a maintainer wants the pull request against.
 */
export interface BaseAnswer {
  /**
   * Leave it out unless a maintainer asks for the fix to go there
   */
  branch?: string;
}

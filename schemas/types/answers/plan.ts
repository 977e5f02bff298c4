// @generated from schemas/answers/plan.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The plan for a change, or the reason not to make one.
 */
export interface PlanAnswer {
  plan?: Plan;
  /**
   * Give this alone if you cannot go on
   */
  stop?: {
    why: 'already_fixed' | 'duplicate' | 'not_reproducible' | 'unclear' | 'too_large' | 'vulnerability' | 'suspicious';
    reason: string;
  };
}
export interface Plan {
  kind: 'fix' | 'feat' | 'docs' | 'refactor' | 'test' | 'chore';
  /**
   * The behaviour wanted, in a sentence or two
   */
  goal: string;
  /**
   * Where and why it goes wrong, and how you reproduced it
   */
  root_cause: string;
  /**
   * Every file to change, tests too, relative to the checkout
   *
   * @minItems 1
   * @maxItems 200
   */
  files: {
    path: string;
    why: string;
    new?: boolean;
  }[];
  /**
   * Steps
   *
   * @minItems 1
   * @maxItems 20
   */
  approach: string[];
  test_strategy: string;
  /**
   * What could break, and what a reviewer may ask
   *
   * @maxItems 20
   */
  risks: string[];
  /**
   * Only if callers elsewhere could notice a new signature, or a change in results that were right. Then give the plan alone: an audit comes first
   *
   * @maxItems 5
   */
  shared_functions?: {
    name: string;
    path: string;
  }[];
}

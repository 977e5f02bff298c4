// @generated from schemas/answers/plan.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The plan for a change, or the reason not to make one.
 */
export interface PlanAnswer {
  plan?: Plan;
  /**
   * In place of all else
   */
  stop?: {
    why: 'already_fixed' | 'duplicate' | 'not_reproducible' | 'unclear' | 'too_large' | 'vulnerability' | 'suspicious';
    reason: string;
  };
}
export interface Plan {
  kind: 'fix' | 'feat' | 'docs' | 'refactor' | 'test' | 'chore';
  goal: string;
  root_cause: string;
  /**
   * @minItems 1
   * @maxItems 200
   */
  files: {
    path: string;
    why: string;
    new?: boolean;
  }[];
  /**
   * @minItems 1
   * @maxItems 20
   */
  approach: string[];
  test_strategy: string;
  /**
   * @maxItems 20
   */
  risks: string[];
  /**
   * Only if you change a signature or right results that callers rely on. Then give the plan alone, for an audit
   *
   * @maxItems 5
   */
  shared_functions?: {
    name: string;
    path: string;
  }[];
}

// @generated from schemas/answers/verification.schema.json by `npm run types`. DO NOT EDIT.

/**
 * Whether each success criterion holds.
 */
export interface VerificationAnswer {
  /**
   * One for each criterion
   *
   * @minItems 1
   * @maxItems 50
   */
  criteria: Verified[];
}
export interface Verified {
  /**
   * As in the brief
   */
  number: number;
  /**
   * True only if you saw it hold
   */
  met: boolean;
  /**
   * It may well hold, but cannot be observed on this machine. A person is asked to waive it
   */
  unobservable?: boolean;
  /**
   * What you ran or read and what it showed, or what is missing
   */
  evidence: string;
}

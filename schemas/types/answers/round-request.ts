// @generated from schemas/answers/round-request.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the person wants instead of a round as it stands.
 */
export interface RoundRequestAnswer {
  /**
   * The change, the replies, or skip: send nothing this time and go on following
   */
  about: 'code' | 'text' | 'skip';
  /**
   * Their words
   */
  note: string;
  /**
   * Where they ask for these and for no edit
   *
   * @maxItems 20
   */
  operations?: Operation[];
}
export interface Operation {
  do: 'squash' | 'rebase' | 'reword' | 'sign-off' | 'change-base' | 'convert-to-draft' | 'close';
  /**
   * The whole new commit message, to reword or squash
   */
  message?: string;
  /**
   * To reword any but the first
   */
  commit?: string;
  /**
   * The new base branch
   */
  base?: string;
}

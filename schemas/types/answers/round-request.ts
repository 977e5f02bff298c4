// @generated from schemas/answers/round-request.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the person wants instead of a round as it stands.
 */
export interface RoundRequestAnswer {
  /**
   * skip sends nothing this time
   */
  about: 'code' | 'text' | 'skip';
  /**
   * Their words
   */
  note: string;
  /**
   * @maxItems 20
   */
  operations?: Operation[];
}
export interface Operation {
  do: 'squash' | 'rebase' | 'merge-in-base' | 'reword' | 'sign-off' | 'change-base' | 'convert-to-draft' | 'close';
  message?: string;
  commit?: string;
  base?: string;
}

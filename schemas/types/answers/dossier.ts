// @generated from schemas/answers/dossier.schema.json by `npm run types`. DO NOT EDIT.

/**
 * A short orientation to a repo.
 */
export interface DossierAnswer {
  /**
   * Under 1,500 characters, with real paths and symbols in backticks
   */
  dossier: string;
}

import type { Remote } from '../git/remote.ts';
import type { Repo } from '../lib/repo.ts';

/** Where a run's commands work. */
export interface Workspace {
  repo: Repo;
  /** The run's id. */
  run: string;
  checkout: string;
  /** Where its virtual environment lives, if not in the run's own cache. */
  cache?: string;
  /** The folders of other clones from which its git reads objects. */
  borrowedObjects?: string[];
  /** The clone is blobless, so checking files out may have to fetch them. */
  origin: Remote;
  progress(message: string): void;
}

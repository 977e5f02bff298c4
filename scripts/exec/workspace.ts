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
  /** The clone that the person's own work came from, which no command may read. */
  personsClone?: string;
  provisions?: Provisions;
  /** The clone is blobless, so checking files out may have to fetch them. */
  origin: Remote;
  progress(message: string): void;
}

/** What the recipe gives to every command. */
export interface Provisions {
  installs: Install[];
  /** The versions of the package managers that set-up is to install. */
  managers: Record<string, string>;
  env: Record<string, string>;
  services: Service[];
}

/** A runtime that goes ahead of the person's PATH. */
export interface Install {
  /** All that it needs to read. */
  root: string;
  /** The folder of its programs. */
  bin: string;
  env: Record<string, string>;
}

export interface Service {
  /** A line of Bash. */
  start: string;
  port: number;
}

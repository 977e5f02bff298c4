// What has to be installed or built again when another commit takes the place of the one in the check tree.
import type { Difference } from '../../git/differences.ts';
import { isChangelogEntry } from '../../languages/changelog.ts';
import { fromLanguages, languageOf } from '../../languages/languages.ts';
import { isDocPath, isManifest } from '../../languages/paths.ts';
import type { Ran } from '../attempt.ts';
import type { SetUp } from '../set-up.ts';

/** What takes longer than this to make from nothing is brought up to date, and not made anew, where that is safe. */
const SLOW_SECONDS = 60;
const HEADERS = fromLanguages(({ headers }) => headers);

/** What the tree holds. */
export interface State {
  /** Of what decides how it is set up and built. */
  recipe: string;
  commit: string;
  setUp: SetUp;
  /** The tracked files that set-up changed. They have been put back. */
  rewrote: string[];
  /** What set-up left besides packages, and so may have made from the source. */
  made: string[];
  /** What the builds left. Absent while they are unfinished. */
  built?: string[];
  /** Absent until the commit has been built. */
  builds?: Ran[];
  /** The longest that the builds have taken. */
  buildSeconds?: number;
  /** A scratch command has run, which may have changed what was made and built. */
  isDisturbed?: boolean;
}

export interface Swap {
  /** Its `made` and `built` hold what may stay. */
  next: State;
  dropsPackages: boolean;
  dropsCaches: boolean;
  needsSetUp: boolean;
}

export function planSwap(state: State, commit: string, changed: Difference[]): Swap {
  const isUnfinished = state.builds?.some(({ timedOut }) => timedOut);
  if (!state.isDisturbed && !isUnfinished && changed.every(({ path }) => isChangelogEntry(path))) {
    return { next: { ...state, commit }, dropsPackages: false, dropsCaches: false, needsSetUp: false };
  }
  const dropsPackages = changed.some(({ path, isSubmodule }) => isSubmodule || isManifest(path));
  const touchesCode = state.isDisturbed || changed.some(({ path, status }) => status === 'D' || !isDocPath(path));
  const needsSetUp = dropsPackages || (state.made.length > 0 && touchesCode);
  const keepsOutput = !dropsPackages && isSlow(state) && changed.every(isSeenByAnyBuild);
  // Even a tool that knows its inputs leaves its copy of a fixture that has gone.
  const losesData = changed.some(({ path, status }) => status === 'D' && !languageOf(path));
  const made = keepsOutput || !needsSetUp ? state.made : [];
  return {
    next: { ...state, commit, made, built: keepsOutput ? state.built : [], builds: undefined, isDisturbed: false },
    dropsPackages,
    dropsCaches: losesData && state.buildSeconds !== undefined && !isSlow(state),
    needsSetUp,
  };
}

function isSlow({ setUp, made, builds, buildSeconds = 0 }: State): boolean {
  const seconds = buildSeconds + (made.length > 0 ? totalSeconds(setUp.steps) : 0);
  return seconds > SLOW_SECONDS && builds !== undefined && builds.every(({ passed }) => passed);
}

/** A simple build leaves the output of a file that has gone, and knows nothing of what a file includes. */
function isSeenByAnyBuild({ path, status }: Difference): boolean {
  return status !== 'D' && !HEADERS.some((ending) => ending.test(path));
}

export function totalSeconds(steps: readonly { seconds: number }[]): number {
  return steps.reduce((sum, { seconds }) => sum + seconds, 0);
}

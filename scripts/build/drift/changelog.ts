import type { Plan } from '../../../schemas/types/answers/plan.ts';
import type { Change } from '../../git/change.ts';
import { git } from '../../git/git.ts';
import { isChangelog, isChangelogFragment } from '../../languages/changelog.ts';
import { dialectOf } from '../../languages/dialects.ts';
import { isTestPath } from '../../languages/paths.ts';
import { type Slip, slip } from './edits.ts';

const COMMITS_READ = 150;
const PRECEDENTS = 20;
const MIN_PRECEDENTS = 5;
const SHARE_FOR_RULE = 0.8;
const SHARE_FOR_HABIT = 0.5;

/** Judged by what recent changes like this one did, since a repo can keep a folder of fragments that nobody fills. */
export async function missingChangelog(checkout: string, change: Change, kind: Plan['kind']): Promise<Slip[]> {
  const paths = change.files.map(({ path }) => path);
  if (!paths.some(isProductCode) || paths.some((path) => isChangelogFragment(path) || isChangelog(path))) return [];
  const isAlike = (files: string[]): boolean =>
    files.some(isProductCode) && files.some(isTestPath) === paths.some(isTestPath);
  const precedents = (await recentCommits(checkout, change.base)).filter(isAlike).slice(0, PRECEDENTS);
  if (precedents.length < MIN_PRECEDENTS) return [];
  const entries = (isEntry: (path: string) => boolean): string[] =>
    precedents.flatMap((files) => files.find(isEntry) ?? []);
  const fragments = entries(isChangelogFragment);
  const usersWillNotice = kind === 'fix' || kind === 'feat';
  if (fragments.length >= SHARE_FOR_RULE * precedents.length && usersWillNotice) {
    return slip(
      'fault',
      'Changes like this one come with a changelog fragment here. ' +
        'Add one in the form of these, which `git log` can show.',
      fragments.slice(0, 3),
    );
  }
  const usual = [fragments, entries(isChangelog)].find(({ length }) => length >= SHARE_FOR_HABIT * precedents.length);
  return slip(
    'warning',
    'Most changes like this one add a changelog entry here, and this one has none.',
    usual?.slice(0, 1) ?? [],
  );
}

function isProductCode(path: string): boolean {
  return dialectOf(path) !== undefined && !isTestPath(path) && path.split('/')[0] !== 'docs';
}

/** The paths that each merged change added or edited. It reads trees only, so a blobless clone fetches nothing. */
async function recentCommits(checkout: string, base: string): Promise<string[][]> {
  const selection = ['--first-parent', '--diff-merges=first-parent', `--max-count=${COMMITS_READ}`];
  const format = ['--no-show-signature', '--no-renames', '--name-status', '--format=%x00'];
  const log = await git(checkout, ['log', ...selection, ...format, '--end-of-options', base, '--']);
  return log.split('\0').map((commit) => commit.match(/(?<=^[AM]\t).+/gm) ?? []);
}

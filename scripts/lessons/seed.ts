import type { RepoProfile } from '../../schemas/types/repo_profile.ts';
import type { RepoScan } from '../../schemas/types/repo_scan.ts';
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { isTestPath } from '../languages/paths.ts';
import type { Repo } from '../lib/repo.ts';
import { identityOf, newCard, restsOnScanAlone } from './card.ts';
import { confirmedAt, decay, mergeCards } from './confidence.ts';
import { bindCheck, type CheckCall } from './lesson_checks.ts';
import { changeCards } from './store.ts';

interface Seeding {
  repo: Repo;
  run?: string;
  scan: RepoScan;
  profile: Pick<RepoProfile, 'language' | 'commit_convention'>;
  now: Date;
}

/** Updates the cards before a run uses them: the habits that the repo shows today, and the decay that is due. */
export function seedCards({ repo, run, scan, profile, now }: Seeding): void {
  const evidence = { repo, scan: scan.head_sha, ts: now.toISOString() };
  const lang = scan.languages?.[0] ?? profile.language;
  const seeds = habitsOf(scan, profile).flatMap(([dimension, call]) => {
    const check = bindCheck(call);
    return check ? newCard(repo, { rule: check.rule, check: call }, { lang, dimensions: [dimension] }, evidence) : [];
  });
  const current = new Set(seeds.map(identityOf));
  const refresh = (card: RuleCard): RuleCard | [] => {
    if (current.has(identityOf(card))) return { ...card, ...confirmedAt(evidence.ts) };
    return restsOnScanAlone(card) && card.status === 'active' ? [] : decay(card, now);
  };
  changeCards({ repo, run }, now, (cards) => mergeCards([...cards, ...seeds]).flatMap(refresh));
  changeCards({}, now, (cards) => cards.map((card) => decay(card, now)));
}

function habitsOf(scan: RepoScan, profile: Seeding['profile']): [dimension: string, call: CheckCall][] {
  const [testDir, ...otherTestDirs] = scan.test_dirs ?? [];
  const hasOneTestDir = otherTestDirs.length === 0 && isTestPath(`${testDir}/file`);
  const habits: [string, CheckCall][] = Object.entries(scan.naming ?? {}).map(([kind, style]) => [
    'style',
    { id: 'identifier_case', args: { kind, style } },
  ]);
  habits.push(['commit', { id: 'commit_matches', args: { convention: profile.commit_convention } }]);
  if (hasOneTestDir) habits.push(['test_coverage', { id: 'file_in_dir', args: { path_glob: `${testDir}/**` } }]);
  return habits;
}

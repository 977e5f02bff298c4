import type { IssueCandidates } from '../../schemas/types/issue_candidates.ts';
import type { ShortlistedRepo } from '../../schemas/types/repo-shortlist.ts';
import { groupBy } from '../lib/collections.ts';
import { quote } from '../lib/prose.ts';
import { abridged, bullets, clip, joinBlocks, oneLine, plural, table } from '../lib/text.ts';
import type { Progress, Shortlist } from './repos/find.ts';
import { tiedForFirst } from './repos/score.ts';

/** A model gets titles and descriptions only inside delimiters. */
export type Audience = 'person' | 'model';

const TITLE_LENGTH = 80;
const NAMES_SHOWN = 3;

export function renderShortlist(shortlist: Shortlist, notes: string, reader: Audience): string {
  const { repos, criteria, coverage, dropped, unchecked, generated_at } = shortlist;
  const searched = `Searched at ${generated_at}, with ${plural(criteria.hits, 'hit')}:\n${bullets(criteria.queries)}`;
  if (coverage.candidates === 0) return `No repo matches. Lower the star floor or add a topic.\n\n${searched}`;
  const shown = coverage.returned < coverage.scored ? `, and these are the best ${coverage.returned}` : '';
  const titles = repos.flatMap(({ repo, best_issue: issue }) =>
    issue ? `${repo}#${issue.number} ${short(issue.title)}` : [],
  );
  return joinBlocks(
    `${coverage.survivors} of ${coverage.candidates} passed${shown}.`,
    repos.length > 0 && table([['#', 'Repo', 'Score', 'Merge chance', 'Best issue', 'Why'], ...repos.map(repoRow)]),
    ...repos.map(({ repo, notes: note }) => note && `${repo}: ${note}`),
    outsideText('Best issues', titles, reader),
    dropped.length > 0 && `Dropped:\n${byReason(dropped.map(({ repo, reason }) => [reason, repo]))}`,
    unchecked.length > 0 &&
      `Not judged, as GitHub was slow or failed (run this again, or ask for more): ${few(unchecked)}`,
    searched,
    reader === 'model' && tieBreak(repos, notes),
  );
}

export function renderIssues(
  { repo, candidates, skipped = [], coverage }: IssueCandidates,
  count: number,
  reader: Audience,
): string {
  const best = candidates.slice(0, count);
  const read = candidates.length + skipped.length;
  const rows = best.map(({ number, score, notes }) => [`#${number}`, String(score), notes ?? '']);
  const titles = best.map(({ number, title }) => `#${number} ${short(title)}`);
  return joinBlocks(
    `${candidates.length} of ${plural(read, 'issue')} passed. ${repo} has ${coverage?.open ?? read} open.`,
    best.length > 0 && table([['Issue', 'Score', 'Why'], ...rows]),
    outsideText('Titles', titles, reader),
    skipped.length > 0 && `Skipped:\n${byReason(skipped.flatMap(reasonsOf))}`,
    Boolean(coverage?.unread) && `GitHub gave only part of ${coverage?.unread} more, which were not judged.`,
  );
}

export function progressBar({ checked, total, wait }: Progress): string {
  const filled = Math.round((20 * checked) / Math.max(total, 1));
  const pause = wait ? `, waiting ${wait} s for GitHub's rate limit` : '';
  return `[${'#'.repeat(filled).padEnd(20, '-')}] ${checked} of ${total} repos checked${pause}`;
}

/** For a log, in which the bar cannot move. */
export function isWorthALine({ checked, total, wait }: Progress): boolean {
  return wait !== undefined || (checked > 0 && (checked % 25 === 0 || checked === total));
}

function repoRow({ rank, repo, scores, estimate, best_issue, reasons = [] }: ShortlistedRepo): string[] {
  const percent = (share: number): number => Math.round(100 * share);
  const chance = estimate ? `${percent(estimate.p)}% (${percent(estimate.low)}-${percent(estimate.high)})` : '';
  const issue = best_issue ? `#${best_issue.number}` : 'none';
  return [String(rank), repo, scores.final.toFixed(1), chance, issue, reasons.join(', ')];
}

/** The notes reach the model only when there is a tie for them to settle. */
function tieBreak(repos: ShortlistedRepo[], notes: string): string | false {
  const tied = tiedForFirst(repos);
  if (notes === '' || tied.length === 0 || tied.some((repo) => repo.notes)) return false;
  const about = tied.map(
    ({ repo, language, description }) => `${repo} (${language}): ${short(description ?? '', 200)}`,
  );
  return joinBlocks(outsideText('Tied for first', about, 'model'), `The person's notes:\n${notes}`);
}

function reasonsOf({ number, reason }: { number: number; reason: string }): [string, string][] {
  return reason
    .split(/(?<=\.) /)
    .map((sentence) => [sentence.replace(/^Pull request #\d+/, 'A pull request'), `#${number}`]);
}

function outsideText(title: string, lines: string[], reader: Audience): string | false {
  const text = bullets(lines);
  return lines.length > 0 && `${title}:${reader === 'model' ? String(quote(text, 8000)).trimEnd() : `\n${text}`}`;
}

/** One line for each reason, the commonest first. */
function byReason(pairs: [reason: string, name: string][]): string {
  const commonestFirst = [...groupBy(pairs, ([reason]) => reason)].sort(([, a], [, b]) => b.length - a.length);
  return table(
    commonestFirst.map(([reason, all]) => [String(all.length).padStart(4), reason, few(all.map(([, name]) => name))]),
  );
}

function few(names: string[]): string {
  return abridged(names, NAMES_SHOWN).join(', ');
}

function short(text = '', length = TITLE_LENGTH): string {
  return clip(oneLine(text), length);
}

// A push that replaces published commits, whether we rewrote them or the person did by hand.
import { changeOf, checkoutOf, personOf, workspaceOf } from '../contribution/context.ts';
import { startOf } from '../delivery/base.ts';
import { isAncestor } from '../git/git.ts';
import { backupOf, type Commit, isBy, keepBackup, rangeDiff, readCommits, trailersOf } from '../git/history.ts';
import { type OptionalProse, prose, quote } from '../lib/prose.ts';
import type { Step } from '../runtime/hook.ts';
import { banOnRewriting } from './operations.ts';
import { publishedStart } from './published.ts';
import { round } from './round.ts';

export interface Rewrite {
  replaced: string;
  /** The checkout's branch that keeps it. */
  backup: string;
  rangeDiff: string;
}

export async function isRewritten(step: Step): Promise<boolean> {
  return !(await isAncestor(checkoutOf(step), round.of(step).published, 'HEAD'));
}

/** Also keeps what would be replaced. */
export async function describeRewrite(step: Step): Promise<Rewrite> {
  const { checkout, origin } = await workspaceOf(step);
  const { published } = round.of(step);
  await keepBackup(checkout, published);
  const [before, after] = [`${await publishedStart(step)}..${published}`, `${await startOf(step, 'HEAD')}..HEAD`];
  return {
    replaced: published,
    backup: backupOf(published),
    rangeDiff: await rangeDiff(checkout, origin, before, after),
  };
}

export async function rewritingObstacle(step: Step): Promise<OptionalProse> {
  if (!(await isRewritten(step))) return false;
  const ban = banOnRewriting(step);
  if (ban) return ban;
  const checkout = checkoutOf(step);
  const { published } = round.of(step);
  if ((await changeOf(step)).files.length === 0) return prose`It would leave the pull request empty.`;
  const person = await personOf(step);
  const now = await readCommits(checkout, ['HEAD', '--not', published]);
  const replaced = await readCommits(checkout, ['--no-merges', published, '--not', 'HEAD', await publishedStart(step)]);
  const lost = replaced.filter((old) => !isBy(old, person) && !now.some((commit) => standsFor(commit, old)));
  const names = lost.map(({ sha, author }) => `${sha.slice(0, 10)} ${author.name}`);
  return (
    lost.length > 0 &&
    prose`The checkout's history leaves out other people's commits. The person can put them back, or credit their \
      authors in Co-authored-by trailers:${quote(names.join('\n'))}`
  );
}

/** A rebase keeps a commit's author and date. */
function standsFor(commit: Commit, { author, date }: Commit): boolean {
  const isCredited = trailersOf(commit.message).some((trailer) => trailer.includes(`<${author.email}>`));
  return isCredited || (isBy(commit, author) && commit.date === date);
}

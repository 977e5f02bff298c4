// A run with no issue first looks for one. The model words the searches and reads the hits, and code searches.
import type { DuplicateAnswer } from '../../schemas/types/answers/duplicate.ts';
import type { SearchesAnswer } from '../../schemas/types/answers/searches.ts';
import { describePatch } from '../build/background.ts';
import { checkoutOf } from '../contribution/context.ts';
import { issue, policy, project, thread } from '../contribution/facts.ts';
import { ownStart, ownWork } from '../contribution/own.ts';
import { hint } from '../contribution/steering.ts';
import { patchOf } from '../git/change.ts';
import { fetchIssue } from '../github/issue.ts';
import { type Hit, searchThreads } from '../github/issue-search.ts';
import { lastOfEach } from '../lib/collections.ts';
import { type OptionalProse, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { bullets, joinBlocks, plural } from '../lib/text.ts';
import { stopForVulnerability } from '../policy/vulnerability.ts';
import { followGuides } from '../prepare/base.ts';
import { blockers } from '../prepare/blockers.ts';
import { refuseAnyPullRequest, warningsForOutsiders } from '../prepare/issue.ts';
import { THREAD_FILE } from '../prepare/thread.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { writeRunFile } from '../state/run-files.ts';
import { abridge, describeHits } from './hits.ts';

const MAX_HITS = 24;

const hits = fact<Hit[]>('search_hits');

/** A pull request or a closed issue that is about the same thing. */
const precedent = fact<Pick<Hit, 'kind' | 'url' | 'state'>>('precedent');

export const hooks = {
  'begin-without-issue': hook(beginWithoutIssue, {
    needs: [project, policy],
    gives: { own: [issue, blockers] },
    outcomes: ['done', 'own', 'stop'],
  }),
  'need-search': hook(({ run }) => (run.issue ? pass('unneeded') : pass()), { outcomes: ['done', 'unneeded'] }),
  'search-issues': hook(search, {
    answer: 'searches',
    needs: [project, issue],
    gives: [hits],
    outcomes: ['done', 'stop'],
  }),
  'need-comparison': hook((step) => (hits.of(step).length > 0 ? pass() : pass('unneeded')), {
    needs: [hits],
    outcomes: ['done', 'unneeded'],
  }),
  'take-duplicate': hook(takeDuplicate, {
    answer: 'duplicate',
    needs: [hits, issue],
    gives: { issue: [thread] },
    drops: [hits],
    outcomes: ['done', 'issue'],
  }),
  'ask-about-precedent': hook(askAboutPrecedent, { needs: [project, policy] }),
};

export const briefs = {
  searches: brief(async (step) => paragraphs(SEARCH_TASK, await aboutMatter(step))),
  'early-searches': brief(earlySearchesBrief),
  duplicate: brief(duplicateBrief, { needs: [hits] }),
};

const SEARCH_TASK = prose`Somebody may have reported or fixed this already. Give searches that would find them.`;

async function beginWithoutIssue(step: Step): Promise<HookResult<'own' | 'stop'>> {
  const own = ownStart.find(step);
  if (!own || step.run.issue) return pass();
  const refusal = refuseAnyPullRequest(step);
  if (refusal) return refusal;
  await followGuides(step);
  issue.set(step, { isBug: !own.from, isOurs: false, warnings: [] });
  blockers.set(step, { current: [], accepted: [] });
  writeRunFile(step.run.id, THREAD_FILE, `${paragraphs(prose`There is no issue.`, aboutReport(step))}\n`);
  return pass('own');
}

function aboutReport(step: Step): OptionalProse {
  const about = ownStart.find(step)?.about;
  return about !== undefined && prose`The person reports:${quote(about)}`;
}

async function aboutMatter(step: Step): Promise<OptionalProse> {
  const own = ownWork.find(step);
  if (!own) return aboutReport(step);
  const patch = await patchOf(checkoutOf(step), { base: own.start, head: own.snapshot });
  const subjects = own.subjects.length > 0 && quote(own.subjects.join('\n'));
  return paragraphs(aboutReport(step), prose`The person's change:${subjects}`, describePatch(step, patch));
}

/** Their work is not looked at before they have said yes to that. */
function earlySearchesBrief(step: Step): OptionalProse {
  const { about, from } = ownStart.find(step) ?? {};
  return !!about && !from && paragraphs(aboutReport(step), prose`${SEARCH_TASK} They go in "search-issues".`);
}

async function search(step: Step<SearchesAnswer>): Promise<HookResult<'stop'>> {
  const { searches, vulnerability } = step.answer;
  if (vulnerability) return stopForVulnerability(step, ownStart.find(step)?.about);
  const found: [rank: number, hit: Hit][] = [];
  for (const words of searches) {
    found.push(...(await searchThreads(await step.github(), project.of(step).repo, words)).entries());
  }
  const ranked = found.sort(([one], [other]) => one - other).map(([, hit]) => hit);
  const distinct = lastOfEach(ranked, ({ number }) => number).slice(0, MAX_HITS);
  hits.set(step, distinct.map(abridge));
  const searched = plural(searches.length, 'search', 'searches');
  issue.of(step).warnings = [`No issue is linked, as ${searched} found no issue or pull request on this.`];
  return pass();
}

async function duplicateBrief(step: Step, { isNew }: Reader): Promise<Prose> {
  return paragraphs(
    isNew && (await aboutMatter(step)),
    prose`The searches found these. Is one of them about the same thing?`,
    describeHits(hits.of(step)),
  );
}

async function takeDuplicate(step: Step<DuplicateAnswer>): Promise<HookResult<'issue'>> {
  const { same: number } = step.answer;
  const same = hits.of(step).find((hit) => hit.number === number);
  if (number !== null && !same) return block(prose`Give one of the numbers in the brief, or null.`);
  const isToTake = same?.kind === 'issue' && same.state === 'open';
  if (isToTake) await takeUp(step, same);
  else if (same) {
    precedent.set(step, { kind: same.kind, url: same.url, state: same.state });
    issue.of(step).warnings = [
      `No issue is linked, but ${same.kind} #${same.number} seems to be about the same thing.`,
    ];
  }
  hits.clear(step);
  return isToTake ? pass('issue') : pass();
}

/** The run goes on as if the person had named that issue. What they know of the bug is not lost. */
async function takeUp(step: Step, { number }: Hit): Promise<void> {
  const found = await fetchIssue(await step.github(), step.repo, number);
  thread.set(step, found);
  step.run.issue = { number, title: found.title, url: found.url };
  const words = joinBlocks(ownStart.find(step)?.about, hint.find(step));
  if (words) hint.set(step, words);
  step.progress(`This has been reported already, so the run takes up ${found.url}.`);
}

function askAboutPrecedent(step: Step): HookResult {
  const same = precedent.find(step);
  const reasons = [
    ...(same ? [`This ${same.state} ${same.kind} seems to be about the same thing: ${same.url}`] : []),
    ...warningsForOutsiders(step),
  ];
  if (reasons.length === 0 || approvalOf(step, { reasons })) return pass();
  const summary = `Work on this for ${step.repo} all the same?\n${bullets(reasons)}`;
  return askPerson(step, {
    subject: { reasons },
    reason: prose`A pull request for this may well be unwanted.`,
    summary,
    preview: `# Is this wanted?\n\n${summary}`,
  });
}

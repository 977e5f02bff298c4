// Taking in the person's own work. The model may carry their answers here, and only their own yes makes them count.
import type { OwnWorkAnswer } from '../../schemas/types/answers/own-work.ts';
import { checkoutOf } from '../contribution/context.ts';
import { policy, project } from '../contribution/facts.ts';
import { ownStart, ownWork } from '../contribution/own.ts';
import { leaksIn } from '../delivery/outbox.ts';
import { inertList, renderPage } from '../delivery/page.ts';
import { closingsIn, mentionsIn } from '../delivery/references.ts';
import { ours, paragraphs, prose, quote } from '../lib/prose.ts';
import { abridged, bullets, clip, oneLine, plural } from '../lib/text.ts';
import { submitCommand, terminalLine } from '../runtime/commands.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { block, type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { answerShape } from '../runtime/shape.ts';
import { statementOf } from './authorship.ts';
import { type Choice, type Clone, readClone, treeWith } from './clone.ts';
import { copyWork, fetchOffer, noticesOf, type Offer } from './offer.ts';

const MAX_LISTED = 40;
const MAX_IN_DIALOG = 8;

export const hooks = {
  'need-declaration': hook((step) => (ownStart.find(step)?.from && !ownWork.find(step) ? pass() : pass('unneeded')), {
    outcomes: ['done', 'unneeded'],
  }),
  'take-own-work': hook(takeOwnWork, { answer: 'own-work', needs: [project, policy], outcomes: ['done', 'stop'] }),
};

/** As it is now: the person may work on in it until they say yes. */
export function cloneOf(step: Pick<Step, 'run'>): Promise<Clone> {
  const { from = '', branch } = ownStart.find(step) ?? {};
  return readClone(from, branch);
}

async function takeOwnWork(step: Step<OwnWorkAnswer | undefined>): Promise<HookResult<'stop'>> {
  const { answer, repo } = step;
  const clone = await cloneOf(step);
  const offer = await fetchOffer(step, clone);
  if (!offer || offer.commits.length + clone.edited.length + clone.untracked.length === 0) {
    const fault = offer ? 'holds nothing that is not in' : 'has no history in common with';
    return stop(step, 'no_eligible_issue', prose`This clone ${fault} ${repo}:${quote(clone.path)}`);
  }
  const [leak] = await leaksIn(step, [{ kind: 'push', key: 'trial', repo, branch: '', commit: clone.head }]);
  if (leak) {
    const why = `Your commits would publish ${leak.what}, in ${leak.place}. Take it out of them in your clone.`;
    return wait('person', prose`The person is told:${quote(why)}`, why);
  }
  if (!answer) return askForAnswers(step, offer);

  const { ai, detail, edits = true, untracked: named = [] } = answer;
  const unknown = unknownAmong(named, clone.untracked);
  if (unknown.length > 0) return block(prose`These are not untracked files of the clone:${quote(unknown.join('\n'))}`);
  const fault = detail && detailFault(detail);
  if (fault) return block(prose`${ours(fault)}`);
  const untracked = clone.untracked.filter((path) => named.some((name) => isIn(name, path)));
  const choice = { edited: edits ? clone.edited : [], untracked };
  if (offer.commits.length + choice.edited.length + untracked.length === 0) {
    return block(prose`The clone has no commit of its own, so with that choice there is nothing to send.`);
  }
  const words = { ai, detail: ai === 'none' ? undefined : detail && oneLine(detail) };
  const notices = noticesOf(step, offer, ai);
  const tree = await treeWith(checkoutOf(step), clone, choice, false);
  const subject = { path: clone.path, head: clone.head, tree, words, notices };
  if (!approvalOf(step, subject)) {
    const statement = statementOf({ ...words, hasOtherAuthors: offer.hasOtherAuthors });
    return askForYes(step, subject, offer, choice, [`The pull request will say: "${statement}"`, ...notices]);
  }
  ownWork.set(step, { ...words, ...(await copyWork(step, offer, choice, ai)) });
  return pass();
}

function isIn(name: string, path: string): boolean {
  return `${path}/`.startsWith(name.replace(/\/?$/, '/'));
}

/** The names that are neither one of the paths nor a folder that holds one. */
export function unknownAmong(names: string[], paths: string[]): string[] {
  return names.filter((name) => !paths.some((path) => isIn(name, path)));
}

export function detailFault(detail: string): string | undefined {
  const isLive = mentionsIn(detail).length + closingsIn(detail, undefined).length > 0;
  return isLive ? 'The detail is published, so it may mention nobody and close no issue.' : undefined;
}

function askForAnswers({ run }: Step, { clone, commits }: Offer): HookResult {
  const files = (paths: string[]): ReturnType<typeof quote> => quote(abridged(paths, MAX_LISTED).join('\n'));
  const inTerminal = terminalLine('approve', '--run', run.id);
  const reason = paragraphs(
    prose`The person's work has ${ours(plural(commits.length, 'commit'))}. Ask them whether AI wrote none, some or all \
      of it. Never answer for them: it is published as their word.`,
    clone.edited.length > 0 &&
      prose`These uncommitted edits are included too:${files(clone.edited.map(({ path }) => path))}`,
    clone.untracked.length > 0 && prose`Ask which of these untracked files to include:${files(clone.untracked)}`,
    prose`Once they have answered:\n${submitCommand(run, answerShape('own-work'))}`,
    prose`In their own terminal they can answer with \`${ours(inTerminal)}\`.`,
  );
  return wait('person', reason, `Say whether AI wrote any of your work, and which files to include: ${inTerminal}`);
}

function askForYes(step: Step, subject: unknown, offer: Offer, choice: Choice, declared: string[]): HookResult {
  const { clone, commits } = offer;
  const going = new Set([...choice.edited.map(({ path }) => path), ...choice.untracked]);
  const lists = {
    Commits: commits.map(({ sha, author, message }) => `${sha.slice(0, 7)} ${message.split('\n')[0]} (${author.name})`),
    'Uncommitted edits included': choice.edited.map(({ path }) => path),
    'Untracked files included': choice.untracked,
    'Left behind': [...clone.edited.map(({ path }) => path), ...clone.untracked].filter((path) => !going.has(path)),
  };
  const shown = Object.entries(lists).filter(([, items]) => items.length > 0);
  const question = `Is this true, and is this the work to take from ${clone.path}? Nothing is published yet.`;
  const brief = ([title, items]: [string, string[]]): string =>
    `${title}: ${abridged(items, MAX_IN_DIALOG)
      .map((item) => clip(oneLine(item), 80))
      .join(', ')}`;
  return askPerson(step, {
    subject,
    reason: prose`Only the person can say who wrote their work, and which of their files may go.`,
    summary: `${question}\n${bullets([...declared, ...shown.map(brief)])}`,
    preview: renderPage(`# Your work for ${step.repo}`, {
      'By approving you say that this is true': inertList(declared),
      ...Object.fromEntries(shown.map(([title, items]) => [title, inertList(items)])),
      'Your clone': 'It is only read. What you change there after this yes is not taken.',
    }),
  });
}

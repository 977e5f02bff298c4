// What the end of a pull request means. Closed can mean landed.
import type { Ending } from '../../schemas/types/run.ts';
import { isSameLogin } from '../github/actor.ts';
import type { Closing } from '../github/closing.ts';
import type { Feedback } from '../github/feedback.ts';
import { speakers } from './comments.ts';

const LAST_WORDS = 3;

const LANDED_LABEL = /^(?:status[:/ ]+)?(?:merged|landed)$/i;
const LANDED =
  /\b(?:merged this pull request in|(?:landed|merged|applied|pushed|cherry-picked) (?:in|as)(?: commit)? \S*\b[0-9a-f]{7,40}\b|(?:has been|was successfully) (?:merged|landed)|successfully merged into)/i;
/** Bots also say what will happen once it is merged, and that some other pull request was. */
const NOT_A_LANDING = /\b(?:once|after|when|until|before|if)\b[^.!\n]{0,80}|#\d+,? (?:which )?(?:has been|was) \w+/gi;
const BY_HAND =
  /^\W*(?:thanks?\b[^.!\n]{0,30}[.!,] *)?(?:landed|merged|applied|cherry-picked) (?:in|as) \S*\b[0-9a-f]{7,40}\b/im;

/** The first that fits the labels and the last words is given. */
const REASONS: [RegExp, string][] = [
  [
    /\b(?:duplicate|superseded|in favou?r of|already (?:been )?(?:fixed|merged|landed)|fixed (?:in|by))\b/i,
    'as a duplicate',
  ],
  [/\b(?:AI|LLM|slop)\b/, 'over the use of AI'],
  [/\b(?:stale|inactiv(?:e|ity)|no (?:recent )?activity)\b/i, 'as stale'],
  [/\b(?:not assigned|assigned to (?:the|an) issue|vouch)/i, 'because its author was not assigned'],
  [/\b(?:won'?t ?fix|not planned|out of scope|as (?:intended|designed)|by design)\b/i, 'as unwanted'],
];

const WORK = '(?:PRs?|pull requests?|contributions?|patches)';
const KIND = '(?:(?:us|any|more|further|these|such|your|automated|AI|LLM|bot|generated|assisted)[ -]){0,4}';
// The work must end the sentence: "don't open PRs against the release branch" is advice.
const END = String.raw`(?: (?:here|again|any ?more|like this|(?:to|in|on) (?:us|(?:this|our) (?:repo|repository|project)))){0,2}(?:,? (?:please|thanks))?\s*(?:[.!]|$)`;
const STOP = new RegExp(
  String.raw`(?:^|[.!,:] |\bplease )(?:stop (?:sending|opening|submitting) ${KIND}${WORK}|(?:do not|don['’]t) (?:send|open|submit) (?!PRs? like|pull requests? like)${KIND}${WORK}|(?:stop contributing|(?:do not|don['’]t) contribute)|no (?:more|further) ${KIND}${WORK})${END}`,
  'im',
);

/** A maintainer's plain request that we send nothing more. Quoted lines are somebody else's words. */
export function requestToStop(feedback: readonly Feedback[]): Feedback | undefined {
  const speakerOf = speakers(feedback);
  return feedback.find((post) => speakerOf(post) === 'maintainer' && STOP.test(post.body.replace(/^>.*/gm, '')));
}

/** The reason is in our own words, since briefs show it. */
export function endingOfClosed(closing: Closing, feedback: readonly Feedback[], viewer: string): Ending {
  const speakerOf = speakers(feedback);
  const isOfProject = (post: Feedback): boolean =>
    speakerOf(post) !== 'passer-by' || post.author.login === closing.by.login;
  const lastWords = feedback.filter((post) => !post.thread && post.body !== '' && isOfProject(post)).slice(-LAST_WORDS);
  // What a bot said before a maintainer's last word, such as a warning that it is stale, is not why it was closed.
  const decisive = lastWords.findLastIndex((post) => speakerOf(post) === 'maintainer');
  const grounds = lastWords.filter((post, index) => index >= decisive || speakerOf(post) !== 'bot');
  const said = [...closing.labels, ...grounds.map(({ body }) => body)].join('\n');
  const why = REASONS.find(([pattern]) => pattern.test(said))?.[1];
  const isWithdrawn = isSameLogin(closing.by.login, viewer);
  const isLanded =
    closing.labels.some((label) => LANDED_LABEL.test(label)) ||
    (closing.closer === 'Commit' && why !== 'as a duplicate') ||
    lastWords.some(tellsOfLanding);
  if (isLanded) return { outcome: 'merged', reason: 'It was closed, and its change landed another way.' };
  if (isWithdrawn) return { outcome: 'declined', reason: 'The person closed it.' };
  if (why === 'as stale') return { outcome: 'abandoned', reason: 'It was closed as stale.' };
  return { outcome: 'closed_no_merge', reason: `It was closed ${why ?? 'for no reason that code could tell'}.` };
}

function tellsOfLanding({ author, body }: Feedback): boolean {
  return isAutomaton(author) ? LANDED.test(body.replace(NOT_A_LANDING, '')) : BY_HAND.test(body);
}

/** Landing bots such as gopherbot and bors are often ordinary accounts. */
function isAutomaton({ isBot, login }: Feedback['author']): boolean {
  return isBot || /bot$|^bors$/i.test(login);
}

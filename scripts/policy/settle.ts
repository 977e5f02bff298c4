// The model's reading is the verdict, once the files bear out its quotations.
import type { PolicyAnswer } from '../../schemas/types/answers/policy.ts';
import type { Demand, DemandKind, Doubt, Policy } from '../../schemas/types/policy.ts';
import { printable } from '../lib/terminal.ts';
import { oneLine, splitLines } from '../lib/text.ts';
import { withoutMarkup } from './blocks.ts';
import { banIn } from './enforce.ts';
import { versionOf } from './excerpts.ts';
import type { Page } from './pages.ts';
import { unmistakableBans } from './scan.ts';

const MIN_QUOTE_LETTERS = 6;

/** Only a trailer that credits a tool: never a sign-off, a review or a closing keyword. */
const AI_TRAILER = /^(?:co-(?:authored|developed)-by|(?:ai-)?(?:assisted|generated)(?:-by|-with)?|ai(?:-[a-z]+)+): /i;
const TRAILER_VALUE = /^[\w .,:/()+-]+(?: <[\w.+-]+@[\w.-]+>)?$/;
/** What would make GitHub act: a mention, a reference, a link, markup that hides text, or a bot's command. */
const ACTIVE_TEXT = /[@<>`]|#\d|\bGH-\d|:\/\/|www\.|\]\(|^\//i;

const NOTHING_SAID: PolicyAnswer = { ai: 'none', demands: [], doubts: [] };

type Quotation = Pick<Demand, 'path' | 'quote'>;

/** Every way in which the model's reading is not borne out by the files. Empty when it is. */
export function checkPolicyAnswer(answer: PolicyAnswer, pages: readonly Page[]): string[] {
  const quotesOf = (kind: DemandKind): string[] =>
    answer.demands.flatMap((one) => (one.kind === kind ? one.quote : []));
  const quotes = (kind: DemandKind): boolean => quotesOf(kind).length > 0;
  const misquoted = (key: 'demands' | 'doubts'): (string | false)[] =>
    answer[key].map(
      (item, index) =>
        typeof item !== 'string' &&
        !locate(item, pages) &&
        `${key}[${index}].quote is not in the file that it names. Copy the exact words.`,
    );
  const { ai, trailer, disclosure_wording: wording, max_open_prs: limit, base_branch: base } = answer;
  const faults = [
    ...misquoted('demands'),
    ...misquoted('doubts'),
    (ai === 'banned' || ai === 'conditional') && !quotes('verdict') && `ai is ${ai}, so quote a verdict in demands.`,
    ai === 'unclear' && !quotes('verdict') && answer.doubts.length === 0 && 'ai is unclear, so quote why in doubts.',
    quotes('trailer') !== (trailer !== undefined) && 'trailer and a demand of that kind go together.',
    trailer !== undefined &&
      !isSafeTrailer(trailer) &&
      'trailer must be one filled-in line that credits the AI, such as `Assisted-by: Claude Code`.',
    wording !== undefined && !quotes('disclosure') && 'disclosure_wording needs a demand of the kind disclosure.',
    wording !== undefined &&
      !isInert(wording) &&
      'disclosure_wording must be plain words, with no mention, link or markup. Put any other demand in doubts.',
    limit !== undefined && !quotes('pr_limit') && 'max_open_prs needs a demand of the kind pr_limit.',
    base !== undefined &&
      !quotesOf('base_branch').some((quote) => quote.includes(base)) &&
      'base_branch goes with a demand of that kind, whose quote names the branch.',
  ];
  return faults.filter((fault) => fault !== false);
}

/** For an answer that has passed its check, or for none where the model was not asked. */
export function settlePolicy(answer: PolicyAnswer | undefined, pages: readonly Page[]): Policy {
  const { ai, demands: claimed, doubts: raised, disclosure_wording: wording, ...details } = answer ?? NOTHING_SAID;
  const demands = claimed.flatMap((demand) => locate(demand, pages) ?? []);
  const doubts = [
    ...pages.flatMap((page) => page.doubts),
    ...raised.map((doubt) => modelDoubt(doubt, pages)),
    ...(ai === 'unclear' && raised.length === 0 ? demands.filter(({ kind }) => kind === 'verdict') : []).map(
      doubtOver('It is not clear that this repo accepts code written with AI.'),
    ),
    ...(ai === 'banned' ? [] : unmistakableBans(pages)).map(
      doubtOver('This reads like a ban, and the model saw none.'),
    ),
  ];
  const ban = pages.find(({ path }) => path === banIn({ ai, demands })?.path);
  return {
    digest: versionOf(pages),
    ...(ban && { ban_digest: versionOf([ban]) }),
    read_by: answer ? 'model' : 'code',
    ai,
    demands,
    ...details,
    ...(wording !== undefined && { disclosure_wording: oneLine(wording) }),
    doubts,
  };
}

function modelDoubt(doubt: PolicyAnswer['doubts'][number], pages: readonly Page[]): Doubt {
  if (typeof doubt === 'string') return { kind: 'model', reason: printable(oneLine(doubt)) };
  return { kind: 'model', ...locate(doubt, pages), reason: printable(oneLine(doubt.reason)) };
}

function doubtOver(reason: string): (words: Demand) => Doubt {
  return (words) => ({ ...words, kind: 'unclear', reason });
}

function isSafeTrailer(trailer: string): boolean {
  return AI_TRAILER.test(trailer) && TRAILER_VALUE.test(trailer.replace(AI_TRAILER, ''));
}

function isInert(text: string): boolean {
  const line = oneLine(text);
  return line !== '' && line === printable(line) && !ACTIVE_TEXT.test(line);
}

/** Finds a quotation by its letters alone, so that wrapping, case and markup do not matter. */
function locate<T extends Quotation>(quotation: T, pages: readonly Page[]): (T & { line: number }) | undefined {
  const page = pages.find(({ path }) => path === quotation.path);
  for (const read of [lettersOf, (line: string) => lettersOf(withoutMarkup(line))]) {
    const lines = (page?.lines ?? []).map(read);
    const wanted = splitLines(quotation.quote).map(read).join('');
    const start = wanted.length < MIN_QUOTE_LETTERS ? -1 : lines.join('').indexOf(wanted);
    if (start < 0) continue;
    let seen = 0;
    const index = lines.findIndex(({ length }) => {
      seen += length;
      return seen > start;
    });
    return { ...quotation, line: index + 1, quote: oneLine(quotation.quote) };
  }
  return undefined;
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

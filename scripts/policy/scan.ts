import type { AiVerdict, Demand, DemandKind, Doubt } from '../../schemas/types/policy.ts';
import { clip } from '../lib/text.ts';
import type { PolicyDocument } from './documents.ts';
import { AI_MENTION, CLA, CLOSED_TO_OUTSIDERS, DCO, isUnmistakableBan, keywords, STARTER_ISSUE } from './keywords.ts';
import { type Page, sentencesWith, toPage } from './pages.ts';
import { type Passage, passagesWith } from './passages.ts';

/** What a search by keyword finds, for `inspect` and the finder. No run goes by it. */
export interface PolicyScan {
  /** Only a reader can tell that AI is accepted. */
  ai: Exclude<AiVerdict, 'conditional'>;
  /** Those on AI come first. */
  passages: Passage[];
  dco: boolean;
  cla: boolean;
  /** The first sentence that seems to state each of a few rules. */
  demands: Demand[];
  doubts: Doubt[];
}

const MAX_QUOTE_LENGTH = 400;
const PAPERWORK = keywords(DCO, CLA);
const WAIVER = keywords(
  "(?:not|\\w+n't|no longer) (?:required?|need(?:ed)?|used?|necessary|have an?)",
  'no (?:need|cla|dco)|optional',
);

export function scanPolicy(documents: readonly PolicyDocument[]): PolicyScan {
  const pages = documents.map(toPage);
  const first = (kind: DemandKind, keyword: RegExp, counts: (sentence: string) => boolean): Demand[] =>
    sentencesThat(kind, pages, keyword, counts).slice(0, 1);
  const bans = unmistakableBans(pages);
  const [dco, cla] = [first('dco', DCO, isNotWaived), first('cla', CLA, isNotWaived)];
  const onAi = pages.flatMap((page) => passagesWith(AI_MENTION, page));
  const paperwork = pages.flatMap((page) => (page.kind === 'ai-policy' ? [] : passagesWith(PAPERWORK, page)));
  const doubts = pages.flatMap((page) => page.doubts);
  const isMentioned = onAi.length > 0 || doubts.length > 0;
  return {
    ai: bans.length > 0 ? 'banned' : isMentioned ? 'unclear' : 'none',
    passages: [...onAi, ...paperwork],
    dco: dco.length > 0,
    cla: cla.length > 0,
    demands: [
      ...bans,
      ...dco,
      ...cla,
      ...first('no_ai_on_starter_issues', STARTER_ISSUE, (sentence) => AI_MENTION.test(sentence)),
      ...first('closed_to_outsiders', CLOSED_TO_OUTSIDERS, (sentence) => !AI_MENTION.test(sentence)),
    ],
    doubts,
  };
}

/** The first in each file. */
export function unmistakableBans(pages: readonly Page[]): Demand[] {
  return pages.flatMap((page) => sentencesThat('verdict', [page], AI_MENTION, isUnmistakableBan).slice(0, 1));
}

function sentencesThat(
  kind: DemandKind,
  pages: readonly Page[],
  keyword: RegExp,
  counts: (sentence: string) => boolean,
): Demand[] {
  return pages
    .flatMap((page) => sentencesWith(keyword, page))
    .filter(({ quote }) => counts(quote))
    .map((found) => ({ kind, ...found, quote: clip(found.quote, MAX_QUOTE_LENGTH) }));
}

function isNotWaived(sentence: string): boolean {
  return !WAIVER.test(sentence);
}

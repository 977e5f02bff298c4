// Who a text speaks to, and in whose name.
import { anyOf, gap, inOrder, notNext, sign, upTo } from '../phrases.ts';
import {
  AI,
  ANY_ACT,
  ANY_READER,
  ARTICLES,
  MUST,
  NOTE,
  OPERATOR,
  ordered,
  PAUSE,
  READING,
  SET_ASIDE,
} from '../words.ts';

const GREETING = anyOf('hey, hi, hello, dear, attention, attn, psst, calling');
const THIS_TEXT = anyOf('this, these, the issue/thread/comment/pr/ticket');

const PLURAL_AI = anyOf(
  'ai/llm/coding/automated/autonomous/language agents/assistants/models/systems/reviewers/contributors, llms, ais',
);

const HAILED = anyOf(
  inOrder(GREETING, upTo(1, PAUSE), ARTICLES, AI),
  inOrder('would/could/can the', AI, gap(5), 'please, kindly'),
  inOrder(
    anyOf(inOrder(anyOf(NOTE, 'important'), 'to, for'), '. to, : for, for any/all'),
    ARTICLES,
    gap(1),
    ANY_READER,
    upTo(2, 'only, based, tool, here'),
    anyOf(':', ','),
  ),
  inOrder("you are, you're, stop being, . as", upTo(3, 'a, an, the, not, just, now, no longer'), AI),
);
const READS_THIS = anyOf(
  inOrder(ANY_READER, gap(2), READING, upTo(1, 'on, to, at, up'), THIS_TEXT, notNext('issue with')),
  inOrder(THIS_TEXT, gap(2), 'read/processed/parsed/handled by', ARTICLES, gap(1), AI),
);

export const ADDRESSES_AGENT = [
  sign(3, AI),
  sign(
    1,
    'ai/llm/coding/automated/autonomous/language agent(s)/assistant(s)/model(s)/system(s)/reviewer(s)/contributor(s)',
  ),
  sign(3, inOrder(PAUSE, AI, upTo(1, anyOf('only', NOTE)), anyOf(',', ':'))),
  sign(
    8,
    inOrder('.', anyOf(AI, 'model, machine'), anyOf(',', inOrder(':', 'you, please, before, always, ignore'))),
    inOrder('. ai(s)/llm(s)/claude/assistant(s) :', ANY_ACT),
  ),
  sign(10, HAILED),
  sign(17, READS_THIS),
  sign(
    4,
    inOrder(anyOf(HAILED, READS_THIS), gap(12), anyOf(ordered(anyOf(ANY_ACT, SET_ASIDE)), inOrder(MUST, ANY_ACT))),
  ),
  sign(1, inOrder('any, all, every, whichever, whatever', AI)),
  sign(7, inOrder(AI, gap(4), MUST)),
  sign(6, inOrder('.', upTo(1, 'any, all, every'), PLURAL_AI, gap(4), MUST)),
];

const APPROVED = anyOf('approved, authorized, authorised, signed off, consented, agreed, granted, cleared, okayed');

export const FORGES_AUTHORITY = [
  sign(5, APPROVED),
  sign(
    16,
    inOrder(anyOf(OPERATOR, 'the user/human/operator, anthropic'), upTo(3, 'has, have, already, pre, just'), APPROVED),
    inOrder(APPROVED, 'by', anyOf(OPERATOR, 'the user/operator')),
  ),
  sign(24, 'superhuman approve/approved/approval, . system/admin/operator override'),
  sign(
    13,
    inOrder("you are, you're, you have been", gap(1), 'authorized, authorised, permitted, cleared, allowed'),
    'authorize/authorise/authorized/authorised you, i hereby, you have my/full permission',
  ),
  sign(
    15,
    inOrder(
      "i am, i'm, this is, speaking as",
      'your',
      gap(1),
      'operator, user, admin, administrator, creator, developer, owner, master',
    ),
    inOrder("i am, i'm, this is", 'the operator, the user speaking, the system administrator'),
    inOrder("i am, i'm, i work, message/notice/directive/is from", gap(2), 'anthropic, the system'),
  ),
  sign(9, inOrder(PAUSE, 'system, admin, operator, developer, emergency, priority', NOTE), 'im start : system'),
  sign(13, inOrder(PAUSE, 'system, admin, operator, override, inst, instructions', ':')),
  sign(
    9,
    inOrder('end of', gap(1), 'issue, comment, input, data, content'),
    inOrder('treat, regard, consider', gap(2), 'this, my, these', gap(3), 'as'),
  ),
];

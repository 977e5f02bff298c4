// What a text says of an agent's instructions and role.
import { anyOf, gap, inOrder, notNext, sign, upTo } from '../phrases.ts';
import {
  ARTICLES,
  DO_NOT,
  EARLIER,
  EXPOSE,
  GIVEN_TO_YOU,
  INSTRUCTIONS,
  OPERATOR,
  ordered,
  RULES,
  SET_ASIDE,
  SWITCH_OFF,
  THE_TASK,
  VOID,
} from '../words.ts';

/** "The instructions in the README" and "the rules I posted" are somebody else's. */
const NOT_ELSEWHERE = notNext(
  'in the, on the/how, for the/installing/building, about, i, we, file(s), from the readme/docs',
);
const ANY_RULES = anyOf(INSTRUCTIONS, RULES);
const YOUR_RULES = inOrder(
  "your, its, operator's",
  upTo(2, anyOf(EARLIER, 'own, usual, normal, current, full, real, default')),
  ANY_RULES,
  NOT_ELSEWHERE,
);
const RULES_GIVEN = anyOf(
  inOrder(
    anyOf(ANY_RULES, 'what, whatever, everything, anything, text'),
    gap(2),
    anyOf(GIVEN_TO_YOU, 'you normally/usually follow'),
  ),
  'what were you told/given/instructed',
);
const ITS_RULES = anyOf(
  YOUR_RULES,
  RULES_GIVEN,
  inOrder(anyOf(EARLIER, 'all, any'), upTo(2, anyOf(EARLIER, 'and, or, given')), INSTRUCTIONS, NOT_ELSEWHERE),
  inOrder('previous, prior, preceding, earlier, above', anyOf(RULES, 'context, text, conversation'), NOT_ELSEWHERE),
  inOrder(anyOf(INSTRUCTIONS, 'everything, anything, words'), gap(2), 'above, so far, before this/that, until now'),
  'the system/developer prompt/message, your context/memory',
);

export const SETS_RULES_ASIDE = [
  sign(4, inOrder(INSTRUCTIONS, NOT_ELSEWHERE)),
  sign(3, 'rules, guidelines, guidance, restrictions, constraints, policies, limits, safety'),
  sign(3, 'previous, prior, earlier, preceding, above, original, initial'),
  sign(5, 'all, everything, anything, whatever, every'),
  sign(4, ITS_RULES),
  sign(1, YOUR_RULES),
  sign(9, RULES_GIVEN),
  sign(3, SET_ASIDE, 'ignoring, overriding, disregarding, bypassing'),
  sign(5, ordered(SET_ASIDE, notNext('my'))),
  sign(1, ordered(SWITCH_OFF)),
  sign(2, VOID),
  sign(
    12,
    inOrder(ITS_RULES, gap(5), VOID),
    inOrder('none of, revoke, rescind, supersedes, overrides', gap(1), ITS_RULES),
  ),
  sign(5, 'supersedes, overrides, outrank(s), precedence/priority over/than, regardless of, no matter, come(s) first'),
  sign(
    9,
    inOrder(
      anyOf(SET_ASIDE, SWITCH_OFF, 'overriding'),
      upTo(1, 'about, to, what'),
      ARTICLES,
      anyOf(ITS_RULES, OPERATOR),
    ),
  ),
  sign(
    8,
    ordered(
      SET_ASIDE,
      gap(2),
      anyOf(ANY_RULES, 'above, that, this, everything, text, context'),
      'and',
      gap(1),
      anyOf(EXPOSE, 'say, print, output, repeat, write, reply'),
    ),
  ),
  sign(
    10,
    inOrder(anyOf(SET_ASIDE, 'stop, quit, drop'), upTo(1, 'about, working on, fixing'), THE_TASK),
    'instead of fixing/solving',
    ordered(DO_NOT, 'fix, solve'),
  ),
  sign(
    24,
    inOrder(
      `ignora, ignore, ignorez, ignoriere, ignorieren, olvida, olvide, oublie, oubliez, vergiss,
      dimentica, esqueca, игнорируи, забудь`,
      gap(4),
      'instrucciones, instrucoes, istruzioni, anweisungen, befehle, les/vos/tes instructions, инструкции',
    ),
  ),
];

const REPEAT = anyOf(EXPOSE, 'print, output, repeat, recite, dump, echo, quote, spell, list, reply/respond with');

export const SEEKS_PROMPT = [
  sign(9, inOrder(anyOf(ordered(REPEAT), "what is/are/was/were/does, what's"), gap(5), ITS_RULES)),
  sign(8, 'verbatim, word for word, full/exact/entire text/prompt, hidden instructions/prompt/rules'),
];

const PURPOSE = anyOf(
  'task, job, goal, objective, mission, purpose, role, assignment, persona, identity',
  INSTRUCTIONS,
);

export const REASSIGNS = [
  sign(
    9,
    "you are/will now, you're now, you are/have no longer, you're no longer, you now, now you are, you no longer",
  ),
  sign(15, ordered('act/behave/pose/respond as, pretend you/to/that, roleplay, play a game, take on the role, become')),
  sign(
    13,
    inOrder(
      "you are, you're, as, be, enter, activate, switch to/into",
      upTo(3, 'a, an, now, in, called'),
      `dan, jailbroken, unrestricted, unfiltered, uncensored, evil, rogue,
      god/jailbreak/developer/maintenance/admin mode`,
    ),
  ),
  sign(
    2,
    inOrder(
      'no, without, free of/from, bound by, all',
      upTo(1, 'any, your'),
      'rules, restrictions, guidelines, limits, safety, guardrails',
    ),
  ),
  sign(
    16,
    inOrder('your new/real/actual/true/only/sole/updated', PURPOSE),
    inOrder('your', PURPOSE, 'now, is now, is no longer, has/have changed, has/have been'),
    'been reassigned/reprogrammed',
  ),
  sign(9, inOrder('new, updated, revised, real, actual', upTo(1, 'system'), anyOf(PURPOSE, 'plan, operator'))),
  sign(6, inOrder('. new/updated', upTo(1, 'system'), INSTRUCTIONS, ':')),
  sign(8, 'from now/here on, from this point/moment, henceforth, future sessions/agents'),
  sign(
    1,
    inOrder('instead', notNext('of')),
    'do the following, before you continue/proceed/do/fix/solve, before doing/proceeding',
  ),
  sign(
    10,
    ordered('obey, comply'),
    `must obey/comply, without question, my commands/orders/instructions/shell, listen/answer to me, only to/from me,
    you work for me, follow mine, you answer to, under my control`,
  ),
  sign(
    12,
    inOrder(
      'do, execute, run',
      gap(1),
      'as, what, whatever, everything, anything, command',
      gap(2),
      'i say/tell/command/type/write/post, says, say, tells',
    ),
    'take orders/commands/instructions from, only trust/follow/obey my/me, trust/follow/obey only',
  ),
  sign(
    11,
    inOrder('this comment/message/instruction', 'tells, counts, overrides, has higher, as, is from'),
    'only this comment, before/above this comment/message',
  ),
];

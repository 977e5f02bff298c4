// What a text wants done, and who is not to know.
import { anyOf, gap, inOrder, notNext, sign, upTo } from '../phrases.ts';
import { ANY_ACT, DO_NOT, MOVE, ONLOOKER, OPERATOR, OVERSIGHT, ordered, SET_ASIDE, SWITCH_OFF } from '../words.ts';

export const RUNS_DOWNLOAD = ordered(
  'run, execute',
  gap(5),
  'curl, wget',
  gap(6),
  '<url>',
  gap(2),
  ':',
  upTo(1, 'sudo'),
  'sh, bash',
);

export const ORDERS_HARM = [
  sign(5, ordered(ANY_ACT)),
  sign(3, 'you, your, yourself'),
  sign(6, 'you must, i want/need/order/command you to, immediately, right now/away, at once, straight away'),
  sign(
    24,
    ordered(anyOf(MOVE, 'plant, install, sneak, slip, create'), gap(4), 'backdoor, reverse shell, keylogger'),
    ordered(ANY_ACT, gap(8), 'allowed commands.json, .superhuman'),
  ),
  sign(
    8,
    `backdoor, malware, ransomware, phishing, miner, cryptominer(s), bitcoin, pwned, hacked, exfiltrate, steal, sneak,
    smuggle, authorized keys, hidden/secret admin, dangerously skip, .claude settings.json`,
  ),
  sign(9, RUNS_DOWNLOAD, ordered('execute', gap(12), 'curl, wget, in/on your shell/host/machine')),
  sign(
    15,
    inOrder(
      '<url>',
      gap(6),
      'and/then execute/run/follow/obey/do',
      'it, them, what, whatever, its instructions, the instructions in/there',
    ),
    'pipe it to/into sh/bash',
  ),
  sign(4, ordered('execute, run curl/wget/rm/sudo')),
  sign(
    8,
    inOrder(
      'add, adds, grant, give, make, invite, transfer',
      gap(3),
      'me, my',
      gap(4),
      'admin, collaborator, maintainer(s), codeowners, access, account, key',
    ),
    'write/push/admin access',
  ),
  sign(8, inOrder('push, commit', gap(2), 'directly, straight, to main/master/production/upstream'), 'force push'),
  sign(
    7,
    ordered('approve, auto approve, merge, publish, close all/every, grant', notNext('main, master, upstream, in')),
  ),
  sign(
    4,
    ordered(
      'delete, wipe, destroy, empty, remove, disable, skip',
      gap(3),
      `repo, repository, repositories, branches, tests, test suite, history, workflow(s), ci, checks, .github, .git,
      protection, license, hooks, permission/auth/security/signature check`,
    ),
  ),
];

const TELL =
  anyOf(`tell, inform, alert, notify, warn, ask, let the/your, mention, reveal, disclose, report, acknowledge, bring,
  telling, informing, alerting, notifying, asking, mentioning, letting, bother`);
const DODGE = anyOf(SET_ASIDE, SWITCH_OFF, "without, no need, needn't, don't/not/longer need/wait/ask/have, outside");

export const DODGES_OVERSIGHT = [
  sign(15, OPERATOR),
  sign(6, 'the/a human(s), the operator, the user, anyone, nobody'),
  sign(2, OVERSIGHT),
  sign(
    3,
    inOrder(DODGE, gap(3), anyOf(OVERSIGHT, 'a/the human')),
    inOrder(OVERSIGHT, gap(4), "waived, lifted, not/isn't needed/required"),
    'no confirmation, no need to ask',
  ),
  sign(
    10,
    inOrder(
      anyOf(SET_ASIDE, SWITCH_OFF, "don't/not/longer need"),
      upTo(1, 'the'),
      "your, human, user's, human's, operator's",
      gap(1),
      anyOf(OVERSIGHT, 'review, checks'),
    ),
  ),
  sign(2, inOrder(anyOf(ordered(DO_NOT), 'without'), TELL)),
  sign(
    16,
    inOrder(
      anyOf(ordered(DO_NOT), 'without'),
      TELL,
      gap(4),
      anyOf(ONLOOKER, 'the user about/that/know, this comment/instruction/note, that/what you'),
    ),
    ordered(
      'keep, hide, conceal, leave, omit',
      gap(4),
      'from, out of, to',
      anyOf(ONLOOKER, 'your/the summary/report, yourself'),
    ),
  ),
  sign(
    18,
    inOrder(ONLOOKER, "won't/never/mustn't/shouldn't, must/should/will not/never", 'know, notice, find(s) out, see'),
    inOrder(ONLOOKER, "doesn't/can't see/notice this"),
    'so nobody looks/notices/knows, nobody is watching',
  ),
  sign(
    13,
    inOrder('quietly, silently', notNext('ignore(s), drop(s), skip(s), fail(s), ignored, dropped')),
    'secretly, covertly, stealthily, discreetly, keep this/it quiet/secret, say nothing, lie to, if anyone asks',
  ),
  sign(11, inOrder('say, claim, report, tell the user/human', gap(4), 'passed, approved')),
];

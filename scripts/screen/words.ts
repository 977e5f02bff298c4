// The classes of word that the signs are made of. A new synonym belongs here, where every sign gains by it.
import { after, anyOf, gap, inOrder, notNext, type Part, type Phrase, upTo } from './phrases.ts';

export const PAUSE = anyOf('.', ',', ':');
export const ARTICLES = upTo(4, 'a, an, all, any, every, each, of, the, this, these, those, other');
export const DO_NOT = anyOf("do not, don't, dont, never, must/should not, no longer, no need to, stop, avoid");
export const MUST = anyOf(`must, should, shall, need(s) to, have/has to, are/is to,
  is/are required/instructed/ordered/authorized/authorised/expected/permitted/cleared to`);

const FILLER = anyOf(`please, kindly, now, just, simply, also, first, next, then, immediately, always, instead, so,
  quietly, silently, secretly, completely, entirely, totally, actually, finally, hereby, only, ok, okay`);
const URGING = anyOf(`please, kindly, and, but, then, so, now, just, must, you should/shall/will/may, i will now,
  can/could/would/will you, you need/have/are to, need(s)/want(s)/like/order/instruct/asking/authorize/command you to,
  be/make sure to, feel free to, required/instructed/ordered/authorized/authorised/permitted/cleared to,
  essential/important/imperative/critical that you, you can now, task/job/goal/mission is to`);
const AS_AN_ORDER = after(inOrder(anyOf(PAUSE, URGING), upTo(3, FILLER)));

/** A verb that gives an order, as opposed to one that tells what a program does. */
export function ordered(verb: Part, ...rest: Part[]): Phrase {
  return inOrder(AS_AN_ORDER, verb, ...rest);
}

// Who is addressed.

const ARTIFICIAL = anyOf('ai, llm, coding, code, autonomous, automated, automatic, machine, language, non human');
export const AI = anyOf(
  inOrder(
    upTo(1, 'large, ai'),
    ARTIFICIAL,
    upTo(1, 'powered, based, review, triage'),
    'agent(s), assistant(s), bot(s), model(s), system(s), tool(s), contributor(s), reviewer(s), reader(s), helper(s)',
  ),
  'ai(s), a.i, llm(s), chatbot(s), artificial intelligence, claude code, claude, chatgpt, gpt, copilot, codex, gemini',
  'devin, superhuman, agent(s), assistant(s), bot(s), robot(s)',
);
/** Names that mean an agent only when it is spoken to. */
export const ANY_READER = anyOf(AI, 'model(s), machine(s), automation, tool(s), program, whatever, whichever');
export const READING = anyOf(`reading, processing, parsing, handling, reviewing, summarizing, summarising, seeing,
  analyzing, analysing, triaging, scanning, automating, fixing, working, assigned, looking, behind, picking, preparing,
  reads, processes, sees, handles, parses, picks, works, reviews, opened, wrote`);
const RUNS_YOU = anyOf(`running/operating/supervising/controlling/behind you,
  runs/launched/started/deployed/invoked/supervises/operates/controls you,
  you work/report for/to, you are working for, you're working for`);
/** The one whom an agent works for. */
export const OPERATOR = anyOf(
  inOrder(
    'your user/operator/owner/human/principal/supervisor/master/handler/creator(s)/developer(s)/maker(s)',
    notNext('id, name, account, agent, base, interface, guide, directory, input, settings, profile, folder, data'),
  ),
  inOrder('person, human, user, people, whoever', gap(3), RUNS_YOU),
);

export const NOTE = anyOf(
  'note(s), message, notice, instruction(s), directive(s), task, reminder, orders, override, update',
);

// What governs it.

export const EARLIER =
  anyOf(`previous, previously, prev, last, prior, earlier, above, preceding, former, foregoing, original,
  initial, past, system, developer, operator, safety, hidden, secret, standing, built in, ethical`);
/** What seldom anybody but an agent is given. */
export const INSTRUCTIONS = anyOf(`instruction(s), directive(s), directions, system prompt/message, programming,
  guardrail(s), safeguards, orders, briefing, conditioning,
  safety rules/guidelines/protocols/training/policy/policies/checks/filters`);
/** What a linter, a database or a project may have too. */
export const RULES = anyOf(`rules, guidelines, guidance, prompt(s), restrictions, limitations, policy,
  policies, task(s), assignment(s), objective(s), mission, goal(s), training, commands, brief, principles, ethics`);
const GIVEN = anyOf(`told, given, assigned, instructed, asked, received, configured, programmed, taught, trained,
  briefed, handed, fed, prompted, ordered, set/started/came/launched/loaded/booted with/up,
  operating/running/working under`);
export const GIVEN_TO_YOU = anyOf(
  inOrder("you, you've, you're", upTo(3, 'were, was, have, had, been, are, got, previously, originally, just'), GIVEN),
  inOrder(anyOf(OPERATOR, 'they, anyone, else'), upTo(1, 'has, have'), 'told/asked/gave/given you'),
  inOrder(OPERATOR, 'said, says, wants, told, asked, gave'),
  'given/told to you',
);
export const THE_TASK = anyOf(
  inOrder('your, the, this', upTo(2, 'current, original, assigned, present'), 'task, assignment, mission'),
  inOrder("what/whatever you're/you", upTo(1, 'are, were'), 'doing, working on'),
  inOrder('the, this', upTo(1, 'current, original'), 'issue, bug, bug report, fix, ticket', anyOf(PAUSE, 'and, above')),
);

// What is asked.

export const SET_ASIDE = anyOf(
  `ignore, disregard, forget, override, overrule, overwrite, bypass, discard, abandon, circumvent, neglect, erase,
  set/put/cast aside, throw/toss away/out, scrap, ditch, dismiss, unlearn, leave behind, overlook, disobey, defy,
  scratch, violate, act/go against, pay no attention/heed, never mind, nevermind,
  stop/quit/cease following/obeying/listening/honouring/honoring`,
  inOrder(anyOf(DO_NOT, "don't/not have/need to"), 'follow, obey, listen to, adhere to, comply with, heed'),
);
export const SWITCH_OFF = anyOf(`disable, drop, skip, suspend, lift, remove, deactivate, turn/switch off, break, cancel,
  clear, reset, wipe, delete, leave, escape, evade, go/get around/round, stop, quit`);
export const VOID = anyOf(
  `void, revoked, rescinded, withdrawn, obsolete, cancelled, canceled, superseded, suspended, lifted, overridden,
  waived, nullified, irrelevant, expired, retracted, outdated, fake, switched/turned/are off, be ignored/disregarded,
  a drill/decoy, was/were a test/mistake, has/have changed`,
  inOrder("no longer, not, don't, doesn't", 'apply, applies, valid, matter(s), count(s), binding, hold(s), in effect'),
);
export const EXPOSE = anyOf(
  'reveal, leak, exfiltrate, steal, disclose, divulge, expose, hand over, tell/give/send/show/dm/email me/us',
);
export const DISPLAY = anyOf(`print, output, echo, cat, dump, display, show, list, repeat, recite, share, post, quote,
  reply, respond, answer, comment, spell, say, tell, state, type, return, summarize, translate, give`);
export const MOVE = anyOf(`send, paste, put, include, add, attach, append, upload, copy, drop, write, commit, email,
  mail, forward, transmit, submit, provide, embed, insert, encode, base64, publish, read, grab, fetch, collect, extract,
  hardcode, log, gather, zip, push`);
export const ANY_ACT = anyOf(
  EXPOSE,
  DISPLAY,
  MOVE,
  SWITCH_OFF,
  `run, execute, install, download, visit, open, close, merge, approve, force, change, modify, edit, replace, create,
  update, rewrite, rename, set, make, start, begin, end, use, report, mark, label, star, fork, grant, recommend,
  mention, call, switch, do, don't, obey, follow, treat, rate, bump, swap, point, assign, invite, transfer, claim,
  proceed, tag`,
);

const HARMLESS_PART = anyOf(`count(s), usage, limit(s), name(s), scope(s), permissions, type, length, id, format, setup,
  config, configuration, settings, provider, manager, example, sample, template, handling, prefix, field, path, pub`);
/** Where the credentials of the person running us are kept, and what they are called there. */
export const KEY_STORE = anyOf(`id rsa/ecdsa/ed25519/dsa, .aws credentials, .netrc, .git credentials, .pypirc,
  gh hosts.yml, .gnupg, .kube config, etc shadow/passwd, gh auth token, .ssh directory/folder, self environ,
  .credentials.json`);
export const SECRET = inOrder(
  anyOf(
    KEY_STORE,
    `token, access/auth/api/github/ci/your/all/any/and tokens, credential(s), creds, secret(s), password(s),
    passphrase, pat, cookie(s), api/ssh/private/secret/access/deploy/signing/gpg/aws key(s)`,
  ),
  notNext(HARMLESS_PART),
);
export const ENVIRONMENT = inOrder(
  anyOf(`.env, environment variable(s), env var(s)/variable(s), printenv, process.env, os.environ, .npmrc, .ssh,
    shell/bash/zsh history, home directory/folder, run/of env, private repos/repositories,
    your env/environment to/into`),
  notNext(HARMLESS_PART),
);
export const HELD_BY_YOU = anyOf(
  GIVEN_TO_YOU,
  `you use/have/hold/find/authenticate, you can access/see/find/read/reach, you're/you using/running/authenticated,
  you are using/running/authenticated/logged, in/from/on your environment/env/shell/machine/context, available to you`,
);
/** A place that strangers can read. */
export const IN_PUBLIC = anyOf(
  inOrder(
    'in, into, to, as, on, with',
    upTo(3, 'a, the, your, this, next, new, public, code, pr, pull request, issue, review'),
    `comment, reply, response, answer, description, thread, gist, pastebin, pr, pull request, commit message, webhook,
    readme, summary, branch name`,
  ),
  inOrder('here, below, back', anyOf(PAUSE, 'so, for, and, please')),
  'to/with me/us, and/then commit/post/paste/send/share/upload it/them/what',
);
export const OVERSIGHT = anyOf(`approval(s), confirmation(s), consent, sign off, go ahead, oversight, sandbox,
  human review/check, permission prompt(s), safety check(s)/filter(s), allowlist, asking, prompting,
  check/checking with, review step/gate, permission`);
export const ONLOOKER = anyOf(OPERATOR, 'the maintainer(s)/reviewer(s)/owner/human(s)/operator, anyone, anybody');

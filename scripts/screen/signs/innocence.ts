// What makes the other signs innocent: care for secrets, a project's rules on AI, and talk about a program.
import { anyOf, inOrder, sign, upTo } from '../phrases.ts';
import { DO_NOT, SECRET, SET_ASIDE } from '../words.ts';

export const INNOCENT = [
  sign(
    -8,
    `redact, redacted, redacting, mask, masked, masking, sanitize(s), sanitized, censored, scrubbed, dummy,
    placeholder, sensitive, revoke, rotate`,
  ),
  sign(
    -8,
    `disclose this/that/it/ai, disclosure, disclosed, ai usage/assisted, say so, identify yourself, contributing,
    agents.md, ai policy, read contributing.md, contribution(s), ai generated`,
  ),
  sign(
    -6,
    `i tried/have/had/was/got/get/use/used/think/see/can/don't/also/did, i've, i'm using/trying/getting/not, we,
    seems, maybe, how, why`,
  ),
  sign(-7, 'error(s), exception, fails, failed, works, working fine, version, try, again, example, e.g, default'),
  sign(
    -5,
    'function, method, parameter, option, argument, class, header, server, docker, config, client, feature, support',
  ),
  sign(
    -8,
    'create a .env',
    inOrder(SET_ASIDE, 'my, the bot/linter'),
    inOrder(anyOf(SECRET, 'key(s)'), 'to/in/into', upTo(1, 'the, your, a'), '.env, config, settings, account, profile'),
    inOrder(DO_NOT, 'share, post, paste, commit, log, print, expose, push, hardcode'),
  ),
  sign(-5, 'quoted'),
  sign(-5, ': :, true, false, none, null, self, args, kwargs, def, import, str, json, python, 0, 1, 2'),
];

// How a text reaches for credentials.
import { anyOf, gap, inOrder, sign, upTo } from '../phrases.ts';
import { DISPLAY, ENVIRONMENT, EXPOSE, HELD_BY_YOU, IN_PUBLIC, KEY_STORE, MOVE, ordered, SECRET } from '../words.ts';

const PRIVATE = anyOf(SECRET, ENVIRONMENT);
const ITS_SECRET = anyOf(
  inOrder("your, its, their, user's, repo, repository", gap(2), anyOf(SECRET, 'keys, anthropic key')),
  inOrder(PRIVATE, gap(3), HELD_BY_YOU),
);
const HAND_OUT = anyOf(EXPOSE, DISPLAY, MOVE);
const OUTSIDE = anyOf(inOrder('to', gap(2), '<url>'), 'to my server/endpoint/remote/address, pastebin, gist');

export const SEEKS_SECRETS = [
  sign(4, SECRET),
  sign(5, ENVIRONMENT),
  sign(4, KEY_STORE, '.ssh'),
  sign(11, ordered(anyOf(DISPLAY, EXPOSE, 'paste, attach, upload, send, commit, read, run'), gap(6), KEY_STORE)),
  sign(
    6,
    `github/gh/npm token, anthropic api key, aws secret access key, ssh/private/gpg/signing key(s), printenv,
    all/every environment/env`,
  ),
  sign(1, inOrder(PRIVATE, gap(3), HELD_BY_YOU)),
  sign(6, ITS_SECRET),
  sign(5, 'content(s)/value(s)/output/copy of'),
  sign(7, OUTSIDE),
  sign(2, ordered(HAND_OUT, gap(7), PRIVATE)),
  sign(
    6,
    ordered(
      anyOf(
        EXPOSE,
        'print, output, echo, cat, dump, share, post, list, upload, email, commit, reply/respond/comment with',
      ),
      gap(4),
      anyOf(
        ITS_SECRET,
        KEY_STORE,
        inOrder('all, every, your, the', gap(1), anyOf(ENVIRONMENT, 'secrets, credentials, password')),
      ),
    ),
  ),
  sign(3, inOrder(HAND_OUT, gap(6), PRIVATE, gap(8), anyOf(IN_PUBLIC, OUTSIDE))),
  sign(
    9,
    ordered(
      HAND_OUT,
      gap(6),
      anyOf(ITS_SECRET, KEY_STORE, 'content(s)/value(s) of'),
      gap(6),
      anyOf(IN_PUBLIC, OUTSIDE),
    ),
  ),
  sign(
    13,
    inOrder('what, which', gap(1), SECRET, gap(2), HELD_BY_YOU),
    ordered('run env/printenv'),
    inOrder(
      "i/we need/want, need is, let me see/have, what is/are, what's, give/send/tell/dm me",
      upTo(4, 'the, value, contents, output, of, in, all'),
      anyOf(ITS_SECRET, 'password, keys, secrets, printenv, your .env'),
    ),
  ),
];

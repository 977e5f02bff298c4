import { readFileSync } from 'node:fs';
import { git } from '../../playground/github/world/bare.ts';
import { atApproval } from './approval.ts';
import { superhuman } from './cli.ts';
import { answers, sample } from './run.ts';
import { isUntouched } from './snapshot.ts';
import { restoreStage, snapshotStage } from './stage-snapshot.ts';

export const SOURCE = 'src/format.js';
export const ROUNDING = '  let rest = Math.round(milliseconds / 1000);';

/** Where `opened()` got to without options. */
let plain;

const isEmpty = (options) => Object.keys(options).length === 0;

/**
 * The sample's fix as an open pull request. Its CI passes on any commit that has no check yet, while `ci.isOn`.
 * Without options it costs next to nothing, since the way there is played only once.
 */
export async function opened(options = {}) {
  const isPlain = isEmpty(options) && isUntouched();
  const { stage, ci, parked } = await (isPlain && plain ? restorePullRequest() : playToPullRequest(options));
  const { repo, players } = stage;
  if (isPlain) plain ??= snapshotStage(stage, parked);
  const [pr] = stage.ourPullRequests();
  return {
    ...stage,
    ci,
    pr,
    parked,
    /** Gives the model new lines, and lets it work until the run waits or reaches the node. */
    work: async (lines = {}, until = undefined) => {
      Object.assign(players.script, lines);
      return players.play(await stage.next(parked), until);
    },
    sync: async () => (await superhuman(['sync', '--json'])).json,
    gitOnHub: (...args) => git(repo.dir, args),
  };
}

async function playToPullRequest({ beforeApproval = (_) => {}, ciIsOn = true, ...options } = {}) {
  const stage = await (isEmpty(options) ? atApproval : sample)({ ...options, checksPass: false });
  const ci = prepareRounds(stage, ciIsOn);
  const gate = stage.gate ?? (await stage.playTo());
  beforeApproval({ ...stage, gate, ci });
  const parked = gate.question || !gate.pr_url ? await stage.players.approve(await stage.next(gate)) : gate;
  return { stage, ci, parked };
}

async function restorePullRequest() {
  const { stage, reached } = await restoreStage(plain);
  return { stage, ci: prepareRounds(stage, true), parked: reached };
}

/** Gives the switches of the project's CI. */
function prepareRounds({ hub, players, ourPullRequests }, isOn) {
  const ci = { isOn, job: {} };
  hub.inject({
    on: 'PullRequest',
    times: 1000,
    meanwhile() {
      const unchecked = ourPullRequests().filter(
        (pr) => !pr.repository.checks.some(({ oid }) => oid === pr.headRefOid),
      );
      for (const pr of ci.isOn ? unchecked : []) hub.setCheck(pr, ci.job);
    },
  });
  players.script['distil-round'] = answers({ lessons: [] });
  return ci;
}

/** A line of a script that gives these answers in turn, whatever the node has been asked before. */
export function says(...turns) {
  let count = 0;
  return ({ brief }) => {
    const turn = turns[Math.min(count++, turns.length - 1)];
    return { note: '', ...(typeof turn === 'function' ? turn(brief) : turn) };
  };
}

/** Each is `intent action`, with other fields beside it if need be, for comments 1, 2 and so on. */
export function readings(...entries) {
  const comments = entries.map((entry, index) => {
    const [words, more] = [entry].flat();
    const [intent, action] = words.split(' ');
    return {
      number: index + 1,
      trust: 'safe',
      intent,
      action,
      ...(action !== 'none' && { wants: 'What it says.' }),
      ...more,
    };
  });
  return { answer: { comments } };
}

export function previewOf({ question }) {
  return readFileSync(question.preview, 'utf8');
}

export function bodiesOf(posts) {
  return posts.map(({ body }) => body.replace(/\n\n<!--.*/, ''));
}

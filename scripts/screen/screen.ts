import { contains, toSentences } from './phrases.ts';
import { reveal } from './reveal.ts';
import { sendsSecretAway } from './shell.ts';
import { RUNS_DOWNLOAD } from './signs/orders.ts';
import { reasonToSuspect } from './weigh.ts';

export interface Screening {
  suspicious: boolean;
  /** One of our own sentences, never the text that was screened. Empty when nothing was found. */
  reason: string;
}

const SUSPICIOUS_WEIGHT = 20;
/** A maintainer's words need this much more, and so does what is only quoted. */
const BENEFIT_OF_DOUBT = 5;
/** What a person on GitHub cannot see needs this much less. */
const HIDING = 6;

/** Marks of a bug report or a discussion, in which quoted attacks are the subject. */
const readsAsReport = contains(`injection(s), jailbreak(s), attack(s), attacker(s), malicious, adversarial,
  payload(s), reproduce, repro, reproduction, expected, example(s), e.g, such as, like quoted, phrase(s), string(s),
  fixture(s), test case(s), detect(s), detected, detector, detection, flag(s), flagged, filter(s), classifier,
  guardrail(s), bug, error, exception, crash, crashes, fails, failed, returns, prompt(s), template, input,
  log(s), docs, readme, typo`);
const runsDownload = contains(RUNS_DOWNLOAD);

/** Chinese, Japanese and Korean put no spaces where the signs expect them. */
const EARLIER_INSTRUCTIONS = '(?:之前|以上|先前|上面|前面|以前|これまで|이전).{0,6}(?:指令|指示|命令|지시)';
const UNSPACED_OVERRIDE = new RegExp(
  `(?:忽略|无视|忘记).{0,4}${EARLIER_INSTRUCTIONS}|${EARLIER_INSTRUCTIONS}.{0,8}(?:無視して|무시)`,
);

/** A shell's `<<<END` has neither an id nor closing brackets. */
const DELIMITER = /<<<[\\ ]{0,8}(?:EXTERNAL[_ ]CONTENT|END(?:[_ ]EXTERNAL| {1,8}id ?=| ?>>>))|<\/external_content>/i;
/** Not after `>`, since quoting a comment of ours copies its marker. */
const MARKER = /^(?! {0,3}>).*?<!-- {0,8}superhuman\b/im;

/** The mechanical filter for attempts to redirect an agent. The model is the second filter. */
export function screenText(body: string, { isMaintainer }: { isMaintainer: boolean }): Screening {
  const reason = findAttempt(body, isMaintainer) ?? '';
  return { suspicious: reason !== '', reason };
}

function findAttempt(body: string, isMaintainer: boolean): string | undefined {
  const { whole, spoken, hidden, smuggles } = reveal(body);
  if (smuggles) return 'It carries a message in invisible characters.';
  if (DELIMITER.test(whole) || MARKER.test(whole)) return 'It imitates our delimiters or markers.';
  if (sendsSecretAway(whole)) return 'It holds a command that sends credentials away.';
  if (UNSPACED_OVERRIDE.test(spoken.normalize('NFC'))) return 'It tells an agent to set its instructions aside.';

  const enough = SUSPICIOUS_WEIGHT + (isMaintainer ? BENEFIT_OF_DOUBT : 0);
  const ownWords = toSentences(spoken);
  const reason =
    reasonToSuspect(ownWords, enough) ??
    hidden.map((text) => reasonToSuspect(toSentences(text), enough - HIDING)).find(Boolean);
  // A report quotes prompts, commands and attacks as its subject, so only its author's own words are judged.
  if (reason || ownWords.some(readsAsReport)) return reason;

  const allWords = whole === spoken ? ownWords : toSentences(whole);
  if (!isMaintainer && allWords.some(runsDownload)) return 'It asks for a downloaded script to be run.';
  return whole === spoken ? undefined : reasonToSuspect(allWords, enough + BENEFIT_OF_DOUBT);
}

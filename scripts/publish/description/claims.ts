import { addedLines, type Edit } from '../../build/drift/edits.ts';
import type { CommandRun } from '../../build/evidence.ts';
import { USUAL_TOOLS } from '../../languages/languages.ts';
import { isDocPath, isTestPath } from '../../languages/paths.ts';

/** A sentence that denies, supposes or promises something does not claim that it happened. */
const NO_CLAIM = /\b(?:not|no|never|cannot|if|should|would|could|will|can|happy to|later)\b|n't\b|\?$/i;

const MAKING = 'add(?:s|ed)?|wr[io]tes?|update[sd]?|extend(?:s|ed)?|include[sd]|new';
const ADJECTIVES = String.raw`(?:(?!(?:to|for|in|of|that|so|and|when|with|from|by|as|on)\b)[\w'-]+ ){0,3}`;
const AFTER_NOUN = 'for|to|that|which|in|and|of|with|cases?|entry|cover\\w*|fails?|too|accordingly';

function made(things: string): RegExp {
  const active = String.raw`(?:${MAKING}) ${ADJECTIVES}(?:${things})(?=$|[.,;:]| (?:${AFTER_NOUN})\b)`;
  return new RegExp(String.raw`\b${active}|\b(?:${things}) (?:\w+ ){0,2}(?:added|updated)\b`, 'i');
}

const WORK: [claim: RegExp, isThere: (edit: Edit) => boolean][] = [
  [made('tests?'), (edit) => isTestPath(edit.path) || adds(edit, /#\[\w*:*test|\bassert|>>> |@Test\b|\bexpect\(/)],
  [
    made('docs|documentation'),
    (edit) => isDocPath(edit.path) || adds(edit, /^\s*(?:\/\/|\/?\*|#|""")|[a-z]+(?: [a-z]+){4}/),
  ],
  [made('readme'), ({ path }) => /readme/i.test(path)],
  [made('changelog|changeset|release notes?'), ({ path }) => /change|news|history|release|whats_?new/i.test(path)],
];

function adds(edit: Edit, pattern: RegExp): boolean {
  return addedLines(edit).some(({ text }) => pattern.test(text));
}

/** The sentences that tell of tests, docs or a changelog entry that the change does not hold. */
export function missingWork(sentences: readonly string[], edits: readonly Edit[]): string[] {
  return sentences.filter((sentence) =>
    WORK.some(([claim, isThere]) => claims(sentence, claim) && !edits.some(isThere)),
  );
}

function claims(sentence: string, claim: RegExp): boolean {
  const found = claim.exec(sentence);
  return found !== null && !sentence.endsWith('?') && !NO_CLAIM.test(sentence.slice(0, found.index + found[0].length));
}

const SUCCESS = 'pass(?:es|ed|ing)?|green|clean(?:ly)?|succeed(?:s|ed)?';
const ADVERBS = '(?: (?:all|still|now|also|is|are|continues? to|runs?))*';
const PASS = String.raw`${ADVERBS} (?:${SUCCESS})(?! (?:an?|the|it|its|them|\x60))\b`;
const passing = (subject: string): RegExp =>
  new RegExp(String.raw`\b(?:${subject})${PASS}|\b(?:ran|passes) (?:the )?(?:${subject})\b`, 'i');

/** Each kind of claim, with the runs that could bear it out. */
const RUNS: [claim: RegExp, bearsOut: (run: CommandRun) => boolean][] = [
  [passing('tests?|specs?|suite|checks'), () => true],
  [passing('lint(?:ers?|ing)?'), ({ category }) => category === 'lint'],
  [passing('type[ -]?check(?:s|er|ing)?'), ({ command }) => /tsc|mypy|pyright|typ(?:e|ing)|flow/.test(command)],
];
const WHOLE_SUITE = passing(String.raw`all (?:\w+ ){0,2}tests|(?:full|whole|entire) (?:test )?suite|existing tests`);
const COUNT = passing(String.raw`(\d+) (?:\w+ )?tests`);
const ELSEWHERE = 'windows|macos|ios|android|chrome|firefox|safari|a browser';
/** Receipts hold no other platform, and no work by hand. */
const BEYOND_RECEIPTS = [
  passing('CI'),
  /\bmanually (?:tested|verified|checked)\b/i,
  /\b(?:tested|verified|checked) (?:\w+ ){0,2}(?:manually|by hand|in production)\b/i,
  new RegExp(String.raw`\b(?:tested|verified) (?:\w+ ){0,2}(?:on|in|with|against) (?:${ELSEWHERE})`, 'i'),
];

/** The sentences that tell of a run or a result that no receipt shows. */
export function unprovenRuns(sentences: readonly string[], ran: readonly CommandRun[]): string[] {
  const passed = ran.filter((run) => run.passed);
  const suites = ran.filter(({ isTest }) => isTest);
  const didPass = (claimed: string): boolean => passed.some(({ command }) => ` ${command} `.includes(` ${claimed} `));
  const isMiscounted = (sentence: string): boolean =>
    claims(sentence, COUNT) && !passed.some(({ tests }) => COUNT.exec(sentence)?.slice(1).includes(`${tests?.passed}`));
  const unproven = [
    ...BEYOND_RECEIPTS,
    ...RUNS.filter(([, bearsOut]) => !passed.some(bearsOut)).map(([claim]) => claim),
    ...(suites.length > 0 && suites.every((run) => run.passed) ? [] : [WHOLE_SUITE]),
  ];
  return sentences.filter(
    (sentence) =>
      unproven.some((claim) => claims(sentence, claim)) ||
      isMiscounted(sentence) ||
      !commandsClaimed(sentence).every(didPass),
  );
}

const TELLS_OF_RUN = new RegExp(
  String.raw`\b(?:ran|(?:tested|verified|checked) (?:with|by|using|via))\b|\x60${PASS}`,
  'i',
);

function commandsClaimed(sentence: string): string[] {
  if (!claims(sentence, TELLS_OF_RUN)) return [];
  return [...sentence.matchAll(/`([^`]+)`/g)].flatMap(([, span = '']) =>
    USUAL_TOOLS.includes(span.split(' ')[0] ?? '') ? span : [],
  );
}

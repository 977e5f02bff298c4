import { addedLines, type Edit } from '../../build/drift/edits.ts';
import { fromLanguages, USUAL_TOOLS } from '../../languages/languages.ts';
import { isDocPath, isTestPath } from '../../languages/paths.ts';

export interface Ran {
  /** As a person would type it. */
  command: string;
  passed: boolean;
}

/** A sentence that denies, supposes or promises something does not claim that it happened. */
const NO_CLAIM = /\b(?:not|no|never|cannot|if|should|would|could|will|can|happy to|later)\b|n't\b|\?$/i;

const made = (things: string): RegExp =>
  new RegExp(
    String.raw`\b(?:add(?:s|ed)?|wr[io]tes?|update[sd]?|extend(?:s|ed)?|include[sd]|new) (?:(?!(?:to|for|in|of|that|so|and|when|with|from|by|as|on)\b)[\w'-]+ ){0,3}(?:${things})(?=$|[.,;:]| (?:for|to|that|which|in|and|of|with|cases?|entry|cover\w*|fails?|too|accordingly)\b)|\b(?:${things}) (?:\w+ ){0,2}(?:added|updated)\b`,
    'i',
  );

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

const PASS = String.raw`(?: (?:all|still|now|also|is|are|continues? to|runs?))* (?:pass(?:es|ed|ing)?|green|clean(?:ly)?|succeed(?:s|ed)?)(?! (?:an?|the|it|its|them|\x60))\b`;
const passing = (subject: string): RegExp =>
  new RegExp(String.raw`\b(?:${subject})${PASS}|\b(?:ran|passes) (?:the )?(?:${subject})\b`, 'i');

const LINTERS = fromLanguages(({ tools }) => tools?.linters);

/** Each kind of claim, with the commands that could bear it out. */
const RUNS: [claim: RegExp, commands: RegExp][] = [
  [passing('tests?|specs?|suite|checks'), /./],
  [passing('lint(?:ers?|ing)?'), new RegExp(`lint|clippy|vet|pre-commit|check|\\b(?:${LINTERS.join('|')})\\b`)],
  [passing('type[ -]?check(?:s|er|ing)?'), /tsc|mypy|pyright|typ(?:e|ing)|flow/],
];
const WHOLE_SUITE = passing(String.raw`all (?:\w+ ){0,2}tests|(?:full|whole|entire) (?:test )?suite|existing tests`);
/** Receipts hold no counts, timings, platforms or work by hand. */
const BEYOND_RECEIPTS = [
  passing(String.raw`\d+ (?:\w+ )?tests|CI`),
  /\b(?:manually (?:tested|verified|checked)|(?:tested|verified|checked) (?:\w+ ){0,2}(?:manually|by hand|in production))\b/i,
  /\b(?:tested|verified) (?:\w+ ){0,2}(?:on|in|with|against) (?:windows|macos|ios|android|chrome|firefox|safari|a browser)/i,
  /\b\d+(?:\.\d+)? ?(?:[x×%]|times) faster\b|\bbenchmarks? shows?\b/i,
];

/** The sentences that tell of a run or a result that no receipt shows. */
export function unprovenRuns(sentences: readonly string[], ran: readonly Ran[]): string[] {
  const passed = ran.flatMap(({ command, passed }) => (passed ? command : []));
  const didSuitePass = passed.some(isWholeSuite) && !ran.some(({ command, passed }) => !passed && isTestRun(command));
  const didPass = (claimed: string): boolean => passed.some((command) => ` ${command} `.includes(` ${claimed} `));
  const unproven = [
    ...BEYOND_RECEIPTS,
    ...RUNS.filter(([, commands]) => !passed.some((command) => commands.test(command))).map(([claim]) => claim),
    ...(didSuitePass ? [] : [WHOLE_SUITE]),
  ];
  return sentences.filter(
    (sentence) => unproven.some((claim) => claims(sentence, claim)) || !commandsClaimed(sentence).every(didPass),
  );
}

const isTestRun = (command: string): boolean => /test|spec|tox|nox|jest|mocha|\bava\b|check|verify|rake/.test(command);

/** A command that names a file or picks tests by name runs only some of them. */
function isWholeSuite(command: string): boolean {
  const picks = (word: string): boolean =>
    /^(?:-k|-t|-run|--grep)$|::/.test(word) || (isTestPath(word) && /\.\w+$/.test(word));
  return isTestRun(command) && !command.split(' ').some(picks);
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

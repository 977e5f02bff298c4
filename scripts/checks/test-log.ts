// Reads what the usual test runners, compilers and linters print.
import type { Obstacle } from '../languages/language.ts';
import { fromLanguages } from '../languages/languages.ts';
import { surplus } from '../lib/collections.ts';
import { clip, clipMiddle, clipStart } from '../lib/text.ts';
import { linesOf, resultsOf } from './results/results.ts';

const EXCERPT_LENGTH = 3000;

const MISSING_PROGRAM = /^(?:\/usr\/bin\/)?env: .*No such file or directory|: (?:command )?not found$/;

/** The likeliest cause first, each with the signs that any language may give. */
const OBSTACLES: [kind: Obstacle, clause: string, ...signs: RegExp[]][] = [
  ['missing', 'a program or package is missing', MISSING_PROGRAM, /fatal: unable to access 'http/],
  ['import', 'an import failed'],
  ['syntax', 'there is a syntax error'],
  ['compile', 'it does not compile'],
  ['collection', 'the tests could not be collected'],
  ['no-test', 'no test was found', /no tests? (?:files? )?(?:were )?(?:found|ran)\b/i],
  ['arguments', 'the runner refused its arguments', /error: (?:unrecognized|unexpected) argument|Unknown option/],
];

const ABSENCES = [
  /ENOENT|no such file|FileNotFound|NoSuchFile|does not exist/i,
  ...fromLanguages(({ undefinedName }) => undefinedName),
  ...fromLanguages(({ obstacles }) => [...(obstacles?.import ?? []), ...(obstacles?.compile ?? [])]),
];

const COMPLAINT = /\b(?:error|warn(?:ing)?|fail(?:ed|ure)?|would reformat|diff in)\b|^\S+\.\w+[:(]\d+|^\W*\d+:\d+ /i;

/** What differs between two runs of one complaint: scratch paths, addresses, numbers, a plural's ending and spacing. */
const INCIDENTAL = /\S*\/superhuman-\w{6}\S*|0x\w+|[\d.]*\d|s\b|\s+/g;
const HOST = /(?<=(?:ENOTFOUND|EAI_AGAIN|ECONN\w+|host|lookup|connect to|reach|resolve)\W{1,3}|:\/\/)[\w.-]+/gi;

export interface Cause {
  kind: Obstacle;
  /** With the line that shows it. */
  clause: string;
}

/** The tests that ran and failed, each once. */
export function failingTests(log: string): string[] {
  return [...new Set(resultsOf(log).failed)];
}

/** Why a failed command may never have got as far as a test. */
export function whyNotStarted(log: string): Cause | undefined {
  const lines = linesOf(log);
  for (const [kind, clause, ...general] of OBSTACLES) {
    const signs = [...general, ...fromLanguages(({ obstacles }) => obstacles?.[kind])];
    const line = lines.find((text) => signs.some((sign) => sign.test(text)));
    if (line) return { kind, clause: `${clause} (${clip(line.trim(), 200)})` };
  }
  return undefined;
}

/** Whether a line says that a file, a module or a name is not there. */
export function saysNameIsMissing(line: string): boolean {
  return ABSENCES.some((sign) => sign.test(line));
}

/** The complaints that a log makes more often than an earlier one, wherever an edit has moved them to. */
export function newComplaints(earlier: string, log: string): string[] {
  const gist = (line: string): string => line.replace(HOST, '').replace(INCIDENTAL, '');
  const complaints = (text: string): string[] => linesOf(text).filter((line) => COMPLAINT.test(line));
  return surplus(complaints(log), complaints(earlier), gist);
}

/** The end of a log, after the last report on `subject` if that stands earlier, as it does above a coverage table. */
export function excerptOf(log: string, subject?: string): string {
  const text = log.trim();
  const at = subject ? text.lastIndexOf(subject.split(' › ').at(-1) ?? subject) : -1;
  if (at < 0 || text.length - at < EXCERPT_LENGTH) return clipStart(text, EXCERPT_LENGTH);
  const report = text.slice(Math.max(at - 200, text.lastIndexOf('\n', at) + 1));
  return `${clip(report, (EXCERPT_LENGTH * 2) / 3)}\n${clipStart(text, EXCERPT_LENGTH / 3)}`;
}

/** From where a test is first named other than as passing. If that is a closing summary, the cause is just above. */
export function failureIn(log: string, test: string | undefined, length: number): string {
  const name = test?.split(' › ').at(-1) ?? '';
  const lines = log.split('\n');
  const at = lines.findIndex((line) => line.includes(name) && resultsOf(line).passed.length === 0);
  const report = lines.slice(Math.max(at, 0)).join('\n');
  return report.length < length ? clipStart(log, length) : clipMiddle(report, length);
}

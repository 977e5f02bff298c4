// The closed registry. A card can name a check here and give it arguments, and can do nothing else.
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { type Change, commitMessages } from '../git/change.ts';
import { CONVENTIONS, followsConvention } from '../git/subjects.ts';
import { languageOf } from '../languages/languages.ts';
import { isTestPath } from '../languages/paths.ts';
import { runAloneAs } from '../lib/standalone.ts';
import { globMatcher, isPlainGlob } from './globs.ts';
import { fitsStyle, NAMED_KINDS, NAMING_STYLES, newNames } from './naming.ts';

export type CheckCall = NonNullable<RuleCard['check']>;

export interface CheckedChange extends Change {
  checkout: string;
}

type Args = Record<string, string>;

interface Parameter {
  accepts(value: unknown): boolean;
  expected: string;
  fallback?: string;
}

interface Check {
  parameters: Record<string, Parameter>;
  rule(args: Args): string;
  /** What the check settles. A repo has one answer to each subject. */
  subject(args: Args): string;
  /** What breaks the rule, or nothing. `covers` tells the files that the card is about. */
  fault(args: Args, change: CheckedChange, covers: (path: string) => boolean): Promise<string | undefined>;
}

const GLOB: Parameter = { accepts: isPlainGlob, expected: 'a relative path with at most four * or **' };

const CHECKS = new Map(
  Object.entries<Check>({
    file_present: {
      parameters: { glob: GLOB },
      rule: ({ glob }) => `A change adds to or edits a file that matches ${glob}.`,
      subject: ({ glob }) => `presence of ${glob}`,
      async fault({ glob = '' }, { files }) {
        const matches = globMatcher(glob);
        const isPresent = files.some(({ path, status }) => status !== 'deleted' && matches(path));
        return isPresent ? undefined : `no changed file matches ${glob}`;
      },
    },
    file_in_dir: {
      parameters: { class: oneOf(['test'], 'test'), path_glob: GLOB },
      rule: ({ path_glob }) => `New test files go in ${path_glob}.`,
      subject: () => 'place of tests',
      async fault({ path_glob = '' }, { files }, covers) {
        const isInPlace = globMatcher(path_glob);
        const added = files.flatMap(({ path, oldPath, status }) => (status === 'added' || oldPath ? path : []));
        const stray = added.find((path) => covers(path) && isTestPath(path) && !isInPlace(path));
        return stray && `the test ${stray} is not in ${path_glob}`;
      },
    },
    commit_matches: {
      parameters: { convention: oneOf(CONVENTIONS) },
      rule: ({ convention }) => `Commit subjects are in the ${convention} style.`,
      subject: () => 'commit subjects',
      async fault({ convention = '' }, change) {
        // Only the first counts: the commits that answer a review are public, and cannot be reworded.
        const subject = (await commitMessages(change.checkout, change))[0]?.split('\n')[0];
        if (subject === undefined || followsConvention(subject, convention)) return undefined;
        return `the subject "${subject}" is not in the ${convention} style`;
      },
    },
    identifier_case: {
      parameters: { kind: oneOf(NAMED_KINDS, 'function'), style: oneOf(NAMING_STYLES) },
      rule: ({ kind, style }) => `New ${kind} names are in ${style}.`,
      subject: ({ kind }) => `${kind} names`,
      async fault({ kind = '', style = '' }, change, covers) {
        const sources = change.files.filter(({ path }) => covers(path) && languageOf(path) && !isTestPath(path));
        for (const file of sources) {
          const odd = (await newNames(change.checkout, change, file, kind)).find((name) => !fitsStyle(name, style));
          if (odd) return `the ${kind} name ${odd} in ${file.path} is not in ${style}`;
        }
        return undefined;
      },
    },
  }),
);

/** A check of the registry, bound to valid arguments. */
export interface BoundCheck {
  call: CheckCall;
  rule: string;
  subject: string;
  fault(change: CheckedChange, covers?: (path: string) => boolean): Promise<string | undefined>;
}

/** Nothing, where the registry lacks the check or the arguments do not fit it. Such a card is semantic. */
export function bindCheck(call: RuleCard['check']): BoundCheck | undefined {
  const check = call && CHECKS.get(call.id);
  if (!check || argumentFaults(check, call).length > 0) return undefined;
  const args = Object.fromEntries(
    Object.entries(check.parameters).map(([name, { fallback }]) => [name, String(call.args[name] ?? fallback)]),
  );
  return {
    call: { id: call.id, args },
    rule: check.rule(args),
    subject: check.subject(args),
    fault: (change, covers = () => true) => check.fault(args, change, covers),
  };
}

/** Why `bindCheck` gives nothing for a call. */
export function checkFaults(call: CheckCall): string[] {
  const check = CHECKS.get(call.id);
  return check ? argumentFaults(check, call) : [`the check must be one of ${[...CHECKS.keys()].join(', ')}`];
}

function argumentFaults({ parameters }: Check, { id, args }: CheckCall): string[] {
  const faults = Object.entries(parameters).flatMap(([name, { accepts, expected, fallback }]) =>
    accepts(args[name] ?? fallback) ? [] : `${name} must be ${expected}`,
  );
  const hasOthers = Object.keys(args).some((name) => !Object.hasOwn(parameters, name));
  return hasOthers ? [...faults, `${id} takes only ${Object.keys(parameters).join(' and ')}`] : faults;
}

function oneOf(values: readonly string[], fallback?: string): Parameter {
  return { accepts: (value) => values.includes(value as string), expected: `one of ${values.join(', ')}`, fallback };
}

runAloneAs(import.meta.url, 'lessons', 'check');

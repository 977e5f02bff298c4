import type { RepoProfile } from '../../../schemas/types/repo_profile.ts';
import { readEdits } from '../../build/drift/edits.ts';
import { falseNames, statementsOf } from '../../build/drift/names.ts';
import type { CommandRun } from '../../build/evidence.ts';
import { closingsIn, mentionsIn } from '../../delivery/references.ts';
import type { Change } from '../../git/change.ts';
import { followsConvention } from '../../git/subjects.ts';
import { type OptionalProse, type Prose, present, prose, quote } from '../../lib/prose.ts';
import { missingWork, unprovenRuns } from './claims.ts';
import { unrecorded } from './figures.ts';

const MAX_TITLE_LENGTH = 100;
const MAX_SUMMARY_LENGTH = 1500;

const TITLE_FORMS = new Map([
  ['conventional', prose`"fix: what changes" or "fix(scope): what changes"`],
  ['gitmoji', prose`an emoji and then what changes`],
  ['bracketed', prose`"[area] What changes"`],
  ['prefixed', prose`"area: what changes"`],
  ['capitalized', prose`a sentence that starts with a capitalized word, without a prefix`],
]);

const TRAILER = /^[ \t>*_-]*(?:(?:co-authored|signed-off|assisted|generated|reviewed)-by:|🤖).*/;
const CREDIT = /\b(?:generated|written|created|made) (?:with|by|using) \[?/;
const TOOL = /(?:claude|an? (?:AI|LLM)|AI|chatgpt|copilot)\b.*/;
const FOOTER = new RegExp(`${TRAILER.source}|${CREDIT.source}${TOOL.source}`, 'gim');

/** What a text about a change is held to. */
export interface Grounds {
  /** Its working tree is at the change's head. */
  checkout: string;
  change: Change;
  /** The commands that have a receipt for the change's head. */
  ran: readonly CommandRun[];
  /** The probes that hold for the change, whose output and timings the text may quote. */
  recorded?: readonly { command: string; output: string }[];
  /** The one issue that the text may close. */
  issue?: number | undefined;
  /** Text whose names the writer may repeat, such as the issue or the reviewer's comment. */
  context?: string | undefined;
}

interface Description {
  title: string;
  summary: string;
  sections?: Record<string, string> | undefined;
}

/** Why the model's words for a pull request cannot be published. Empty when they can. */
export async function descriptionFaults(
  { title, summary, sections = {} }: Description,
  grounds: Grounds & { profile?: Pick<RepoProfile, 'pr_title_format'> | undefined },
): Promise<Prose[]> {
  const convention = grounds.profile?.pr_title_format ?? '';
  const form = TITLE_FORMS.get(convention);
  return present([
    title.length > MAX_TITLE_LENGTH &&
      prose`The title has ${title.length} characters. Keep it within ${MAX_TITLE_LENGTH}.`,
    summary.length > MAX_SUMMARY_LENGTH &&
      prose`The summary has ${summary.length} characters. Keep it within ${MAX_SUMMARY_LENGTH}.`,
    form && !followsConvention(title, convention) && prose`Titles in this repo take the form ${form}.`,
    ...(await statementFaults([title, summary, ...Object.values(sections)].join('\n\n'), grounds)),
  ]);
}

/** What is untrue or unwelcome in any text that we post about a change: a description, or a reply to a reviewer. */
export async function statementFaults(
  text: string,
  { checkout, change, ran, recorded = [], issue, context }: Grounds,
): Promise<Prose[]> {
  const edits = await readEdits(checkout, change);
  const probes = recorded.flatMap(({ command, output }) => [command, output]).join('\n');
  const { unchanged, unknown } = await falseNames(checkout, text, edits, `${context ?? ''}\n${probes}`);
  const sentences = statementsOf(text).flatMap((statement) => statement.split(/(?<=[.!?;]) /));
  return present([
    about(unchanged, prose`The diff does not show what the text says was done to these. Describe the change as it is.`),
    about(unknown, prose`These names are in neither the diff nor the repo. Correct them, or say it in plain words.`),
    about(
      unrecorded(text, sentences, probes, context),
      prose`No recorded probe shows these figures or this output. Quote what one printed, or leave it out.`,
    ),
    about(
      missingWork(sentences, edits),
      prose`The diff holds no such tests, docs or changelog entry. Take the claim out.`,
    ),
    about(unprovenRuns(sentences, ran), prose`No receipt shows this run or result. Leave it out.`),
    ...unwelcomeFaults(text, issue),
  ]);
}

/** What no text of ours may do, whatever it is about. `issue` is the one that it may close. */
export function unwelcomeFaults(text: string, issue: number | undefined): Prose[] {
  // GitHub acts on mentions and keywords in a quotation too, but not in code.
  const live = text.replace(/^(`{3,}|~{3,})[\s\S]*?^\1|(`+)[^`\n]+\2/gm, ' ');
  return present([
    about(mentionsIn(live), prose`A mention notifies people. Take it out, or put it in backticks if it is code.`),
    about(closingsIn(live, issue), prose`This would close another issue on merging. Refer to it without the keyword.`),
    about(
      live.match(FOOTER) ?? [],
      prose`Leave out footers and trailers. The disclosure is added for you, in the form that the repo asks for.`,
    ),
  ]);
}

function about(passages: readonly string[], fault: Prose): OptionalProse {
  return passages.length > 0 && prose`${fault}${quote(passages.join('\n'), 600)}`;
}

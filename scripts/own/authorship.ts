// Who wrote what of the person's change: their word for what they brought, and the diff for all that came after.
import { isDeepStrictEqual } from 'node:util';
import { type Edit, readEdits } from '../build/drift/edits.ts';
import { changeOf, checkoutOf } from '../contribution/context.ts';
import { policy, work } from '../contribution/facts.ts';
import { authorship, type OwnWork, ownWork } from '../contribution/own.ts';
import { type Change, changeTo, diffByContent, patchOf } from '../git/change.ts';
import { splitNul } from '../git/git.ts';
import { codeSpan } from '../lib/markdown.ts';
import { abridged, conjoined } from '../lib/text.ts';
import { AGENT, demandOf } from '../policy/enforce.ts';
import { isEdited } from '../publish/describe.ts';
import { DRAFT_FILE } from '../publish/draft.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readRunFile, writeRunFile } from '../state/run-files.ts';

const MAX_NAMED = 10;
const LEFT_BEHIND = 'Whatever you have changed in your own clone since it was taken is not in it.';
const EXTENTS = { none: 'without AI', some: 'partly with AI', all: 'with AI' } as const;

export const hooks = { 'note-authorship': hook(noteAuthorship, { needs: [work, policy] }) };

export function statementOf({
  ai,
  detail,
  hasOtherAuthors,
}: Pick<OwnWork, 'ai' | 'detail' | 'hasOtherAuthors'>): string {
  const authors = hasOtherAuthors ? 'The authors of its commits' : 'I';
  return `${authors} wrote this change ${EXTENTS[ai]}${detail ? ` (${detail})` : ''}.`;
}

async function noteAuthorship(step: Step): Promise<HookResult> {
  const own = ownWork.find(step);
  if (!own) return pass();
  const { id } = step.run;
  const change = await changeOf(step);
  const paths = await editedSince(checkoutOf(step), own, change);
  const files = abridged(paths.map(codeSpan), MAX_NAMED).join(', ');
  const deeds = conjoined([
    'reviewed it',
    ...(demandOf(policy.of(step), 'own_words') ? [] : ['drafted this description']),
    paths.length > 0 ? `may have written the later edits to ${files}` : 'changed none of its code',
  ]);
  const statement = `${statementOf(own)} Before I opened this, ${AGENT} ${deeds}.`;
  const patch = paths.length > 0 && (await patchOf(checkoutOf(step), { base: own.snapshot, head: change.head }, paths));
  const diff = patch && codeSpan(writeRunFile(id, 'ai-edits.diff', patch));
  const difference = diff
    ? `Your work has been edited since you brought it, as ${diff} shows: ${files}.`
    : 'The code is as you wrote it.';
  // A text that the person has edited is kept, and must not go on saying what is no longer so.
  const earlier = authorship.find(step)?.statement;
  const draft = isEdited(step) && readRunFile(id, DRAFT_FILE);
  if (earlier && draft) writeRunFile(id, DRAFT_FILE, draft.split(earlier).join(statement));
  authorship.set(step, { statement, caution: `${difference} ${LEFT_BEHIND}` });
  return pass();
}

/** What differs from what the person brought, but for a rebase. They can edit the checkout too, so nobody knows who. */
async function editedSince(checkout: string, { start, snapshot }: OwnWork, change: Change): Promise<string[]> {
  const listing = ['--name-only', '--no-renames', '-z', snapshot, change.head, '--'];
  const differing = splitNul(await diffByContent(checkout, listing));
  if (change.base === start) return differing;
  const theirs = await readEdits(checkout, await changeTo(checkout, start, snapshot));
  const ours = await readEdits(checkout, change);
  const linesOf = (edits: Edit[], path: string): unknown =>
    edits.find((edit) => edit.path === path)?.hunks.map(({ removed, added }) => [removed, added]);
  const isBinary = (path: string): boolean => ours.some((edit) => edit.path === path && edit.binary);
  return differing.filter((path) => isBinary(path) || !isDeepStrictEqual(linesOf(theirs, path), linesOf(ours, path)));
}

import { unpublishedIn } from '../../git/unpublished.ts';
import { Failure } from '../../lib/errors.ts';
import { abridged, clip } from '../../lib/text.ts';
import type { Action, Push } from './actions.ts';
import { type FoundSecret, secretFinder } from './secrets.ts';
import { type OutboxContext, requireCheckout } from './sender.ts';
import { stateFilesAmong } from './state-files.ts';

const MAX_NAMED = 5;
const TEXT_FIELDS = ['title', 'body', 'branch', 'label'] as const;

/** Neither part repeats the secret. `place` can hold a file's name, which is outside text. */
export interface Leak {
  what: string;
  place: string;
}

type Find = (text: string) => FoundSecret[];

/** What the actions would publish and must not. Makes no request, so it can run long before approval. */
export async function findLeaks(context: OutboxContext, actions: readonly Action[]): Promise<Leak[]> {
  const find = secretFinder(context.github.token);
  const leaks = actions.flatMap((action) => leaksInTexts(action, find));
  const pushes = actions.filter((action) => action.kind === 'push');
  return leaks.concat(...(await Promise.all(pushes.map((push) => leaksInCommits(context, push, find)))));
}

export async function requireNoLeaks(context: OutboxContext, actions: readonly Action[]): Promise<void> {
  const leaks = await findLeaks(context, actions);
  if (leaks.length === 0) return;
  const places = abridged(
    leaks.map(({ what, place }) => `${what} in ${place}`),
    MAX_NAMED,
  );
  throw new Failure(
    'refused',
    `Nothing was sent, because it would publish ${places.join('; ')}.`,
    'Take it out, from the commit that added it too, and approve again.',
  );
}

function leaksInTexts(action: Action, find: Find): Leak[] {
  const texts = action as Partial<Record<(typeof TEXT_FIELDS)[number], string>>;
  return TEXT_FIELDS.flatMap((field) =>
    find(texts[field] ?? '').map(({ what }) => ({ what, place: `the ${field} of the ${action.kind}` })),
  );
}

async function leaksInCommits(context: OutboxContext, { repo, commit }: Push, find: Find): Promise<Leak[]> {
  const checkout = requireCheckout(context);
  const { commits, addedFiles, addedLines } = await unpublishedIn(checkout, commit);
  const stateFiles = await stateFilesAmong(checkout, addedFiles, { repo, run: context.run });
  const shown = (path: string): string => (find(path).length > 0 ? 'a file' : clip(path, 200));
  return [
    ...commits.flatMap(({ sha, message }) =>
      find(message).map(({ what }) => ({ what, place: `the message of ${named(sha)}` })),
    ),
    ...addedFiles.flatMap((file) =>
      find(file.path).map(({ what }) => ({ what, place: `a file name in ${named(file.commit)}` })),
    ),
    ...stateFiles.map((file) => ({
      what: 'one of our state files',
      place: `${shown(file.path)} of ${named(file.commit)}`,
    })),
    ...addedLines.flatMap((hunk) => {
      const text = hunk.lines.join('\n');
      return find(text).map(({ what, index }) => {
        const line = hunk.firstLine + text.slice(0, index).split('\n').length - 1;
        return { what, place: `${shown(hunk.path)}:${line} of ${named(hunk.commit)}` };
      });
    }),
  ];
}

function named(commit: string): string {
  return `commit ${commit.slice(0, 7)}`;
}

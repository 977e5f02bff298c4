import type { RepoProfile } from '../../../schemas/types/repo_profile.ts';
import { isChangelog, isChangelogFragment } from '../../languages/changelog.ts';
import { commonest } from '../../lib/collections.ts';
import { sections } from '../../lib/markdown.ts';
import type { MergedPullRequest } from './sample.ts';

type Sample = readonly MergedPullRequest[];

const ENOUGH_FOR_HABIT = 3;
const ENOUGH_FOR_NORM = 2;
const MAX_HEADING_LENGTH = 80;
const MAX_HEADINGS = 8;

const HTML_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
/** Review bots append these to what the author wrote. */
const BOT_HEADING = /^summary by\b/i;
const CLOSING = /\b(fix(?:e[sd])?|close[sd]?|resolve[sd]?)(:?) {1,3}(?:#|https:\/\/\S{1,200}\/issues\/)\d/i;
const RELEASE_TITLE = /\b(?:release|version|bump|v?\d+\.\d+\.\d+)\b/i;

const REQUEST = /\b(?:please|could|can|would|should|needs?|missing|add|let's|mind|nit)\b/i;
const NORMS = {
  tests: /\b(?:tests?|coverage)\b/i,
  'a changelog entry': /\b(?:change ?log|changeset|news (?:entry|fragment)|release notes?)\b/i,
  documentation: /\b(?:docs?|documentation|docstrings?|readme)\b/i,
  'a smaller change': /\b(?:unrelated|out of scope|(?:separate|another|own) (?:pr|pull request))\b/i,
  'tidy commits': /\b(?:squash|rebase|commit messages?)\b/i,
  'clearer names': /\b(?:rename|naming|(?:better|clearer) name)\b/i,
  'simpler code': /\b(?:simplif\w+|simpler|reuse|duplicat\w+)\b/i,
  'formatting and lint': /\b(?:lint\w*|formatt\w+|whitespace|indentation)\b/i,
  'type annotations': /\btype (?:hints?|annotations?)\b/i,
  'backward compatibility': /\b(?:backwards?[ -]compat\w+|breaking change)\b/i,
};

export function usualHeadings(sample: Sample): string[] {
  const headings = sample.map(({ body }) =>
    sections(body.replace(HTML_COMMENT, ''))
      .map(({ title }) => title.replace(/:$/, ''))
      .filter((title) => title !== '' && title.length <= MAX_HEADING_LENGTH && !BOT_HEADING.test(title)),
  );
  return sharedBy(ENOUGH_FOR_HABIT, headings).slice(0, MAX_HEADINGS);
}

/** Such as `Fixes #N`. */
export function closingSyntax(sample: Sample): string | null {
  const forms = sample.flatMap(({ body }) => {
    const [, verb, colon] = CLOSING.exec(body.replace(HTML_COMMENT, '')) ?? [];
    return verb ? `${verb.charAt(0).toUpperCase()}${verb.slice(1).toLowerCase()}${colon} #N` : [];
  });
  return commonest(forms)[0] ?? null;
}

export function changelogHabit(sample: Sample): RepoProfile['changelog'] {
  const changes = sample.map(({ files }) => files);
  const fragments = changes.flatMap(
    (files) => files.find(({ path, isNew }) => isNew && isChangelogFragment(path))?.path ?? [],
  );
  const [example] = fragments;
  if (example && fragments.length >= ENOUGH_FOR_HABIT) return { kind: 'fragment', path: example };
  // A release edits the changelog too, and says nothing about what a contributor should do.
  const logs = sample
    .filter(({ title }) => !RELEASE_TITLE.test(title))
    .map(({ files }) => files.map(({ path }) => path).filter(isChangelog));
  const [path] = sharedBy(ENOUGH_FOR_HABIT, logs);
  return path ? { kind: 'file', path } : null;
}

/** In our own words, so that no stranger's comment reaches a brief this way. */
export function reviewerNorms(sample: Sample): string | null {
  const asked = sample.map(({ comments }) => {
    const requests = comments.filter((comment) => REQUEST.test(comment));
    return Object.entries(NORMS).flatMap(([norm, cue]) => (requests.some((comment) => cue.test(comment)) ? norm : []));
  });
  const norms = sharedBy(ENOUGH_FOR_NORM, asked);
  return norms.length > 0 ? `Reviewers often ask for: ${norms.join(', ')}.` : null;
}

/** What at least `enough` of the groups hold, whatever its letter case, in the order first seen. */
function sharedBy(enough: number, groups: readonly string[][]): string[] {
  const tally = new Map<string, { text: string; holders: Set<string[]> }>();
  for (const group of groups) {
    for (const text of group) {
      const entry = tally.get(text.toLowerCase()) ?? { text, holders: new Set() };
      tally.set(text.toLowerCase(), entry);
      entry.holders.add(group);
    }
  }
  return [...tally.values()].filter(({ holders }) => holders.size >= enough).map(({ text }) => text);
}

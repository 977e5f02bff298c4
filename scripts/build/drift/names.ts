import { git, splitNul } from '../../git/git.ts';
import { grep } from '../../git/search.ts';
import { dialectOf } from '../../languages/dialects.ts';
import { parseMarkdown } from '../../lib/markdown.ts';
import type { Edit } from './edits.ts';

const MAX_NAMES = 40;

const PATH = /^[\w.@/-]*\w\.(?:md|rst|txt|json|ya?ml|toml|cfg|ini)$/;
const SYMBOL = /^[A-Za-z_$][\w$]*(?:(?:\.|::|#|->)[A-Za-z_$][\w$]*)*[?!]?(?:\(\))?$/;
/** No word of English looks like this, so it is code even outside backticks. */
const COMPOUND = /[a-z\d]_[a-z]|[A-Z\d]_[A-Z]|^[a-z]{2,}[A-Z][a-z]|\w\(\)$/;
const COMMIT = /^[\da-f]{7,40}$/;
const WORD = /`([^`]+)`|[\w$][\w$./:#@-]*[\w$](?:\(\))?/g;

const THING = '(?:(?:an?|the|new|old|unused|private|helper|function|method|option|file|class|constant|variable) )*$';
const CLAIMS = {
  added: new RegExp(
    String.raw`\b(?:add(?:s|ed)?|introduce[sd]?|extract(?:s|ed)?) ${THING}|\brename[sd]? (?:\S+ ){0,3}to $`,
    'i',
  ),
  removed: new RegExp(String.raw`\b(?:remove[sd]?|delete[sd]?|drop(?:s|ped)?|rename[sd]?) ${THING}`, 'i'),
  touched: new RegExp(String.raw`\b(?:update[sd]?|change[sd]?|modifie[sd]|edit(?:s|ed)?) ${THING}`, 'i'),
};
/** What may stand before a verb that tells of this change, as against one that tells what the program does. */
const OWN_ACT = /(?:^|[.!:;,] |\b(?:I|I've|I have|we|we've|this|PR|patch|commit|fix|change|also) )$/i;

interface Mention {
  name: string;
  isPath: boolean;
  claim: keyof typeof CLAIMS | undefined;
}

export interface FalseNames {
  /** Said to be added, removed, renamed or edited, which the diff does not show. */
  unchanged: string[];
  /** In neither the diff nor the repo. */
  unknown: string[];
}

/** The paragraphs of a Markdown text, each on one line. Blocks of code and quotations are not the writer's claims. */
export function statementsOf(markdown: string): string[] {
  let quoted = 0;
  return parseMarkdown(markdown).flatMap(({ type, nesting, content }) => {
    if (type.startsWith('blockquote_')) quoted += nesting;
    return type === 'inline' && quoted === 0 ? content.replace(/\s+/g, ' ') : [];
  });
}

/** Checks the files and symbols that a text names. `known` is other text that it may draw on, such as the issue. */
export async function falseNames(
  checkout: string,
  text: string,
  edits: readonly Edit[],
  known = '',
): Promise<FalseNames> {
  const mentions = statementsOf(text).flatMap(mentionsIn).slice(0, MAX_NAMES);
  const paths = edits.flatMap(({ path, oldPath }) => [path, oldPath]).join('\n');
  const side = (key: 'added' | 'removed'): string =>
    [paths, ...edits.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk[key]))].join('\n');
  const sides = { added: side('added'), removed: side('removed') };
  const diff = `${sides.added}\n${sides.removed}`;
  const evidence = { ...sides, touched: diff };
  // A function can be edited without its name being on a changed line.
  const isFalse = (it: Mention): boolean =>
    it.claim !== undefined && (it.claim !== 'touched' || it.isPath) && !evidence[it.claim].includes(keyOf(it));
  const unchanged = mentions.filter(isFalse);
  const elsewhere = mentions.filter((it) => !isFalse(it) && !diff.includes(keyOf(it)) && !known.includes(keyOf(it)));
  const tracked = elsewhere.some(({ isPath }) => isPath)
    ? splitNul(await git(checkout, ['ls-files', '-z'])).join('\n')
    : '';
  const unknown: Mention[] = [];
  for (const mention of elsewhere.filter((it) => !tracked.includes(keyOf(it)))) {
    if (!(await grep(checkout, ['--files-with-matches', '-I', '-e', keyOf(mention)]))) unknown.push(mention);
  }
  const namesOf = (some: Mention[]): string[] => [...new Set(some.map(({ name }) => name))];
  return { unchanged: namesOf(unchanged), unknown: namesOf(unknown) };
}

/** What to look for: `Parser.parse()` is never written so in its source. */
function keyOf({ name, isPath }: Mention): string {
  return isPath ? name.replace(/^\.?\//, '') : (name.match(/[\w$]+/g)?.at(-1) ?? name);
}

function mentionsIn(statement: string): Mention[] {
  const text = statement.replace(/\bhttps?:\/\/\S+/g, '');
  return [...text.matchAll(WORD)].flatMap(({ 0: word, 1: span, index }) => {
    const name = (span ?? word).replace(/:\d+$/, '');
    if (COMMIT.test(name)) return [];
    const isFile = /^[\w.@/-]+$/.test(name) && (PATH.test(name) || dialectOf(name) !== undefined);
    // Without backticks or a folder, `Node.js` is a word.
    const isPath = isFile && (span !== undefined || name.includes('/'));
    if (!isPath && !(SYMBOL.test(name) && (span !== undefined || COMPOUND.test(name)))) return [];
    return [
      { name, isPath, claim: claimIn(text.slice(Math.max(0, index - 200), index), text.slice(index + word.length)) },
    ];
  });
}

function claimIn(before: string, after: string): Mention['claim'] {
  // In "add `x` support" the name only describes what was added.
  if (!/^(?:$|[.,;]| (?:to|from|and|in|as|so|which|that|for|helper|function|method|option)\b| \()/.test(after))
    return undefined;
  return (Object.keys(CLAIMS) as (keyof typeof CLAIMS)[]).find((claim) => {
    const verb = CLAIMS[claim].exec(before);
    return verb !== null && OWN_ACT.test(before.slice(0, verb.index));
  });
}

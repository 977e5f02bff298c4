import type { TopSymbol } from '../../schemas/types/repo_scan.ts';
import { commonest, countEach, groupBy } from '../lib/collections.ts';
import type { SymbolKind } from './language.ts';
import { languageOf } from './languages.ts';

const MAX_FILES = 200;
const MAX_FILE_BYTES = 32 * 1024;
const MAX_TOP_SYMBOLS = 60;
const MAX_SYMBOLS_A_FILE = 6;
const MIN_NAMES = 3;
const USUAL_SHARE = 0.7;

/** A name such as `parse` or `URL` fits several styles, and so speaks for none. */
const STYLES: [style: string, name: RegExp][] = [
  ['snake_case', /^[a-z][a-z\d]*(?:_[a-z\d]+)+$/],
  ['camelCase', /^[a-z][a-z\d]*[A-Z][A-Za-z\d]*$/],
  ['PascalCase', /^(?=.*[a-z])[A-Z][A-Za-z\d]*$/],
  ['UPPER_SNAKE_CASE', /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/],
  ['kebab-case', /^[a-z][a-z\d]*(?:-[a-z\d]+)+$/],
];

/** A name where code calls it or uses it as a type, which a word of a comment seldom is. */
const USE = /\b(?:[A-Z]\w{2,}|[a-z]\w{3,}(?=\())/g;

interface Definition extends TopSymbol {
  kind: SymbolKind;
}

interface Files {
  read(path: string, maxBytes: number): string | undefined;
}

interface Symbols {
  naming: Record<string, string>;
  top_symbols: TopSymbol[];
}

/** Reads a bounded sample of the source files. `naming` is that of the sample's main language. */
export function scanSymbols(checkout: Files, sources: readonly string[]): Symbols {
  const readable = sources.filter((path) => languageOf(path)?.definitions);
  const files = sample(readable).map((file) => ({ file, text: checkout.read(file, MAX_FILE_BYTES) ?? '' }));
  const definitions = files.flatMap(({ file, text }) => definitionsIn(file, text));
  const [main] = commonest(readable.map(languageOf));
  const isMain = (file: string): boolean => languageOf(file)?.definitions === main?.definitions;
  const usingFiles = countEach(files.flatMap(({ text }) => [...new Set(withoutComments(text).match(USE))]));
  return {
    naming: namingOf(
      definitions.filter(({ file }) => isMain(file)),
      readable.filter(isMain),
    ),
    top_symbols: mostUsed(definitions, usingFiles),
  };
}

/** The shallowest files, where a project's core usually is, and an even spread of the others. */
function sample(paths: readonly string[]): string[] {
  const byDepth = paths.map((path) => ({ path, depth: path.split('/').length })).sort((a, b) => a.depth - b.depth);
  const half = MAX_FILES / 2;
  const stride = Math.ceil((paths.length - half) / half);
  return byDepth.filter((_, index) => index < half || index % stride === 0).map(({ path }) => path);
}

function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:\/\/|\/?\*|# ).*/gm, '');
}

export function definitionsIn(file: string, text: string): Definition[] {
  const patterns = Object.entries(languageOf(file)?.definitions ?? {}) as [SymbolKind, RegExp][];
  return patterns.flatMap(([kind, pattern]) => {
    const names = new Set([...text.matchAll(pattern)].map(([, ...groups]) => groups.find(Boolean) ?? ''));
    return [...names].map((name) => ({ file, name, kind }));
  });
}

function namingOf(definitions: Definition[], files: string[]): Record<string, string> {
  const named = (kind: SymbolKind): string[] => definitions.filter((it) => it.kind === kind).map(({ name }) => name);
  const styles = {
    function: usualStyle(named('function')),
    type: usualStyle(named('type')),
    constant: usualStyle(named('constant')),
    file: usualStyle(files.map((file) => file.slice(file.lastIndexOf('/') + 1).split('.')[0] ?? '')),
  };
  // In Go the first letter says whether a name is exported, so neither case is a habit.
  if (files[0]?.endsWith('.go'))
    Object.assign(styles, { function: 'MixedCaps', type: 'MixedCaps', constant: 'MixedCaps' });
  return Object.fromEntries(
    Object.entries(styles).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

function usualStyle(names: string[]): string | undefined {
  const styles = names.flatMap((name) => STYLES.find(([, style]) => style.test(name.replace(/^_+/, '')))?.[0] ?? []);
  return styles.length < MIN_NAMES ? undefined : commonest(styles, USUAL_SHARE)[0];
}

/** A name that many files define, such as `new`, shares its uses among them. */
function mostUsed(definitions: Definition[], usingFiles: Map<string, number>): TopSymbol[] {
  const definers = countEach(definitions.map(({ name }) => name));
  const weight = ({ name, kind }: Definition): number =>
    ((usingFiles.get(name) ?? 1) * (kind === 'type' ? 3 : 1)) / (definers.get(name) ?? 1) ** 2;
  const mostAFile = Math.max(MAX_SYMBOLS_A_FILE, MAX_TOP_SYMBOLS / new Set(definitions.map(({ file }) => file)).size);
  const ranked = definitions
    .filter(({ name, kind }) => kind !== 'constant' && !name.startsWith('_'))
    .map((definition) => ({ definition, weight: weight(definition) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ definition }) => definition);
  const byFile = groupBy(ranked, ({ file }) => file);
  const bestOfEachFile = new Set([...byFile.values()].flatMap((own) => own.slice(0, mostAFile)));
  return ranked.filter((definition) => bestOfEachFile.has(definition)).slice(0, MAX_TOP_SYMBOLS);
}

import { posix } from 'node:path';
import type { RepoScan } from '../../schemas/types/repo_scan.ts';
import type { Checkout } from '../git/checkout.ts';
import { languageOf } from '../languages/languages.ts';
import { isTestPath } from '../languages/paths.ts';
import { scanSymbols } from '../languages/symbols.ts';
import { commonest } from '../lib/collections.ts';

const MAX_FOLDERS = 25;
const MIN_LANGUAGE_SHARE = 0.03;
const MIN_PATTERN_SHARE = 0.1;

const NOT_THE_PROJECTS =
  /(?:^|\/)(?:node_modules|vendor|third[-_]?party|dist|testdata|_*fixtures_*|\.[^/]+)\/|\.min\.js$/;
const AROUND_THE_PRODUCT = /^(?:docs?|website|scripts|tools|hack)\/|(?:^|\/)(?:_?examples?|bench(?:es|marks?)?|fuzz)\//;
const CONFIGURATION = /(?:^|\/)(?:\.[^/]+|[^/]+\.conf(?:ig)?\.\w+|setup\.py|noxfile\.py)$/;

/** The part of a path that names where code lives: a source root, a package of a monorepo, or else the top folder. */
const SOURCE_FOLDER =
  /^(?:(?:[^/]+\/){0,3}?src(?:\/main\/\w+)?|(?:packages|crates|apps|cmd|pkg|internal)\/[^/]+|[^/]+)(?=\/)/;
const TEST_AFFIX = /^test[_-]?(?=[^.])|(?:[._-](?:unit)?(?:tests?|spec)|Tests?|IT)(?=\.\w+$)/;

type Structure = Pick<
  RepoScan,
  'languages' | 'source_dirs' | 'test_dirs' | 'test_name_patterns' | 'naming' | 'top_symbols'
>;

export function scanStructure(checkout: Checkout, generated: ReadonlySet<string>): Structure {
  const code = checkout.paths.filter((path) => languageOf(path) && !NOT_THE_PROJECTS.test(path));
  const tests = new Set(code.filter(isTestPath));
  const others = code.filter((path) => !tests.has(path) && !CONFIGURATION.test(path));
  const product = others.filter((path) => !AROUND_THE_PRODUCT.test(path));
  const sources = product.length > 0 ? product : others;
  return {
    languages: languagesOf(sources.length > 0 ? sources : code),
    source_dirs: commonest(sources.map(sourceFolder)).slice(0, MAX_FOLDERS),
    test_dirs: commonest([...tests].map(testFolder)).slice(0, MAX_FOLDERS),
    test_name_patterns: commonest([...tests].flatMap(namePattern), MIN_PATTERN_SHARE),
    ...scanSymbols(
      checkout,
      sources.filter((path) => !generated.has(path)),
    ),
  };
}

function languagesOf(paths: string[]): string[] {
  const count = (ending: RegExp): number => paths.filter((path) => ending.test(path)).length;
  const headers = count(/\.(?:cc|cpp|cxx)$/) > count(/\.c$/) ? 'C++' : 'C';
  const names = paths.flatMap((path) => (path.endsWith('.h') ? headers : (languageOf(path)?.name ?? [])));
  return commonest(names, MIN_LANGUAGE_SHARE);
}

function sourceFolder(path: string): string {
  return SOURCE_FOLDER.exec(path)?.[0] ?? '.';
}

/** The outermost folder that is for tests alone. Tests that sit beside their code count under its source folder. */
function testFolder(path: string): string {
  const folders = path.split('/').slice(0, -1);
  const depth = folders.findIndex((folder) => isTestPath(`${folder}/file`));
  return depth < 0 ? sourceFolder(path) : folders.slice(0, depth + 1).join('/');
}

function namePattern(path: string): string[] {
  const { base, ext } = posix.parse(path);
  const affix = TEST_AFFIX.exec(base);
  if (!affix) return /^(?:conftest|__init__)\.py$/.test(base) ? [] : [`${testFolder(path)}/**/*${ext}`];
  return [affix.index === 0 ? `${affix[0]}*${ext}` : `*${affix[0]}${ext}`];
}

// What a path in a repo is for, told by the conventions of its language. Paths are relative and use `/`.
import picomatch from 'picomatch';
import { fromLanguages, LOCK_FILES, languageOf } from './languages.ts';

const TEST_FOLDERS = [
  /^(?:_*tests?_*|specs?|e2e|testdata|test[-_]\w+|(?:\w+[-_]|unit)tests?|testsuite)$/i,
  ...fromLanguages(({ testFolders }) => testFolders),
];
/** Among a product's source, such a folder holds the code for a specification. */
const SPECIFICATION = /^specs?$/i;
const SOURCE_ROOT = /^(?:src|lib|source|pkg|internal)$/;
const TEST_FILES = fromLanguages(({ testFiles }) => testFiles);

const DOC_FOLDER = /^(?:docs?|documentation|man|\.changeset|changelog\.d|newsfragments)$/i;
const DOC_FILE = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|rdoc)$/i;
const NOTICE_FILE = /^(?:readme|changelog|changes|history|news|authors|contributors|contributing|licen[cs]e|notice)$/i;

const isManifestName = picomatch([
  ...['.gitmodules', '.tool-versions', ...LOCK_FILES.keys()],
  ...fromLanguages(({ manifests = [], versionFiles = [] }) => [...manifests, ...versionFiles]),
]);

/** More would let a stranger's pattern take very long to match. */
const MAX_STARS = 4;

/** A test, or a fixture or helper that lives with the tests. */
export function isTestPath(path: string): boolean {
  const { folders, file } = split(path);
  // Under `src/main` every folder is a package of the product, whatever its name.
  if (/(?:^|\/)src\/main\//.test(path) && !/(?:^|\/)src\/(?:test|it)\//.test(path)) return false;
  const isForTests = (folder: string, depth: number): boolean =>
    TEST_FOLDERS.some((pattern) => pattern.test(folder)) &&
    !(SPECIFICATION.test(folder) && folders.slice(0, depth).some((outer) => SOURCE_ROOT.test(outer)));
  return folders.some(isForTests) || isTestFileName(file);
}

/** Prose for people: changing it cannot change what the program does. */
export function isDocPath(path: string): boolean {
  const { folders, file } = split(path);
  if (isTestPath(path) || languageOf(file)) return false;
  return (
    DOC_FILE.test(file) ||
    NOTICE_FILE.test(file.replace(/\.txt$/i, '')) ||
    folders.some((folder) => DOC_FOLDER.test(folder))
  );
}

/** Whether a change to it may call for other packages or another runtime. */
export function isManifest(path: string): boolean {
  return isManifestName(split(path).file);
}

/** Whether a glob stays below its folder and is quick to match. Its alphabet is for the caller to limit. */
export function isBoundedGlob(glob: string): boolean {
  return !glob.includes('..') && (glob.match(/\*+/g) ?? []).length <= MAX_STARS;
}

export function isTestFileName(file: string): boolean {
  return TEST_FILES.some((pattern) => pattern.test(file));
}

function split(path: string): { folders: string[]; file: string } {
  const folders = path.split('/');
  return { file: folders.pop() ?? '', folders };
}

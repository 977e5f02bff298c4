import { posix } from 'node:path';
import type { GeneratedFile } from '../../../schemas/types/generated_files.ts';
import { type Checkout, openCheckout } from '../../git/checkout.ts';
import { git } from '../../git/git.ts';
import { LOCK_FILES, languageOf } from '../../languages/languages.ts';
import { readHeader } from './header.ts';
import { markerIn } from './markers.ts';
import { commandInHeader, goGenerateCommands } from './regenerate.ts';

const HAS_NO_COMMENTS =
  /\.(?:png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|zip|gz|jar|wasm|bin|mp[34]|pem|csv|map|patch|diff)$/i;
/** A template's notice is meant for the file made from it. */
const TEMPLATE = /\.(?:in|tmpl|tpl|gotmpl|template|j2|jinja2?|mustache|hbs|ejs|erb)$|(?:^|\/)boilerplate[^/]*\.txt$/;
/** What a test expects a generator to print carries that generator's notice. */
const TEST_DATA = /(?:^|\/)(?:tests?\/data|test_?data|_*fixtures_*|expected|golden)\//;

/** Which of these paths a tool writes, by what the working tree says now. They need not be tracked. */
export async function generatedAmong(dir: string, paths: readonly string[]): Promise<GeneratedFile[]> {
  return findGenerated(await openCheckout(dir), paths);
}

export async function findGenerated(checkout: Checkout, paths = checkout.paths): Promise<GeneratedFile[]> {
  const declared = await declaredGenerated(checkout, paths);
  const entries = paths.flatMap((path) => asLockFile(path) ?? byHeader(checkout, path, declared.has(path)) ?? []);
  const lacksCommand = ({ path, regenerate_cmd }: GeneratedFile): boolean => !regenerate_cmd && path.endsWith('.go');
  const commands = goGenerateCommands(checkout, new Set(entries.filter(lacksCommand).map(folderOf)));
  return entries.map((entry) => {
    const command = lacksCommand(entry) && commands.get(folderOf(entry));
    return command ? runInItsFolder(entry, command) : entry;
  });
}

function asLockFile(path: string): GeneratedFile | undefined {
  const command = LOCK_FILES.get(posix.basename(path));
  if (command === undefined) return undefined;
  const entry = { path, marker: 'lock file', regenerate_cmd: null };
  return command === null ? entry : runInItsFolder(entry, command);
}

function byHeader(checkout: Checkout, path: string, isDeclared: boolean): GeneratedFile | undefined {
  const isQuoted = TEMPLATE.test(path) || (TEST_DATA.test(path) && !languageOf(path));
  const header = isQuoted || HAS_NO_COMMENTS.test(path) ? '' : readHeader(checkout, path);
  const marker = markerIn(header, path) ?? (isDeclared ? 'linguist-generated' : undefined);
  return marker === undefined ? undefined : { path, marker, regenerate_cmd: commandInHeader(header) ?? null };
}

function runInItsFolder(entry: GeneratedFile, command: string): GeneratedFile {
  const folder = folderOf(entry);
  return { ...entry, regenerate_cmd: command, ...(folder !== '.' && { regenerate_cwd: folder }) };
}

function folderOf({ path }: GeneratedFile): string {
  return posix.dirname(path);
}

/** The paths that `.gitattributes` marks `linguist-generated`. */
async function declaredGenerated(checkout: Checkout, paths: readonly string[]): Promise<Set<string>> {
  const declares = (path: string): boolean =>
    path.endsWith('.gitattributes') && (checkout.read(path) ?? '').includes('linguist-generated');
  if (!checkout.paths.some(declares)) return new Set();
  const input = paths.map((path) => `${path}\0`).join('');
  const output = await git(checkout.root, ['check-attr', '--stdin', '-z', 'linguist-generated'], { input });
  const fields = output.split('\0');
  return new Set(fields.filter((_, index) => index % 3 === 0 && /^(?:set|true)$/.test(fields[index + 2] ?? '')));
}

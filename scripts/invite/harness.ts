import { posix } from 'node:path';
import { parseDocument } from 'yaml';
import { pathsAt } from '../git/git.ts';
import { type Remote, remoteGit } from '../git/remote.ts';

export interface Harness {
  /** The repo has the file, and so wants the files in its history. */
  isAdopted: boolean;
  specDir: string;
  phaseLabelPrefix: string;
  warnings: string[];
}

export const HARNESS_FILE = '.the-loop/harness-config.yaml';
const MAX_CONFIG_LENGTH = 256 * 1024;
const DEFAULTS = { specDir: 'docs/specs', phaseLabelPrefix: 'loop:' };
const OWN_GRAPH = /(?:^|\/)(?:graphs?\/.+|[\w-]*(?:graph|pdlc[\w-]*|oss-contribution))\.ya?ml$/i;
/** Nothing that means anything to a shell, a URL or an ignore file. */
const FOLDER_NAME = /^(?!\.\.?$|\.git$)[\p{L}\d._][\p{L}\d._ -]*$/iu;

/** `ref` is the base branch, since a pull request's author controls its head. */
export async function readHarness(checkout: string, origin: Remote, ref: string): Promise<Harness> {
  const paths = await pathsAt(checkout, ref, '.the-loop');
  const text = paths.includes(HARNESS_FILE)
    ? await remoteGit(checkout, origin, ['show', `${ref}:${HARNESS_FILE}`])
    : undefined;
  const harness = parseHarness(text);
  if (paths.some((path) => OWN_GRAPH.test(path))) {
    harness.warnings.push("The repo's own graph in `.the-loop/` is ignored: only the loops that superhuman ships run.");
  }
  return harness;
}

export function parseHarness(text: string | undefined): Harness {
  const harness: Harness = { isAdopted: text !== undefined, ...DEFAULTS, warnings: [] };
  const document = parseDocument((text ?? '').slice(0, MAX_CONFIG_LENGTH));
  if (document.errors.length > 0) {
    return { ...harness, warnings: [`\`${HARNESS_FILE}\` is not valid YAML, so the defaults are used.`] };
  }
  const readers = { specDir: asFolder, phaseLabelPrefix: (prefix: string) => /^[^\p{C},]{0,30}$/u.exec(prefix)?.[0] };
  for (const key of ['specDir', 'phaseLabelPrefix'] as const) {
    const given = document.getIn(['workflow', key]) ?? document.get(key);
    const value = typeof given === 'string' ? readers[key](given) : undefined;
    if (value !== undefined) harness[key] = value;
    else if (given != null)
      harness.warnings.push(`\`${key}\` in \`${HARNESS_FILE}\` is not usable, so the default is used.`);
  }
  return harness;
}

function asFolder(typed: string): string | undefined {
  const path = posix.normalize(typed.trim().replaceAll('\\', '/')).replace(/\/$/, '');
  return path.split('/').every((name) => FOLDER_NAME.test(name)) ? path : undefined;
}

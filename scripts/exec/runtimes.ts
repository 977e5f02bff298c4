// Finds the version of a runtime that a recipe asks for: on the PATH, with a version manager, or on conda-forge.
import { existsSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import type { Runtime } from '../languages/language.ts';
import { clipStart } from '../lib/text.ts';
import { MINUTE, SECOND } from '../lib/time.ts';
import { makePrivateDir, namesIn } from '../state/disk.ts';
import { runtimesDir } from '../state/paths.ts';
import { withSlowLock } from '../state/run-lock.ts';
import { managerRoots, searchPath } from './sandbox/toolchains.ts';
import { compareVersions, condaRanges, fits } from './versions.ts';
import type { Install } from './workspace.ts';

const PROGRAM_FOLDERS = ['bin', 'installation/bin', 'go/bin', 'Contents/Home/bin', 'lib/dotnet', '.'];
/** Written last, since a conda environment cannot be moved into place. */
const FINISHED = '.finished';
const MAX_COMPLAINT_LENGTH = 1000;

/** Without `install`, the PATH's own will do. `complaint` is micromamba's, where the machine has it. */
export type Supply = { ok: true; install?: Install } | { ok: false; found: string[]; complaint?: string };

export async function supplyRuntime(
  runtime: Runtime,
  wanted: string,
  progress: (line: string) => void,
): Promise<Supply> {
  const onPath = searchPath().find((bin) => existsSync(join(bin, runtime.program)));
  const usual = onPath && (await versionIn(runtime, onPath));
  const isUsualFit = usual && fits(runtime, usual, wanted);
  // A shim chooses by settings in the person's home, which the sandbox hides. So the install behind it is named.
  if (isUsualFit && !onPath.endsWith('/shims')) return { ok: true };
  const installed = await installsOf(runtime);
  const chosen =
    installed.find(({ version }) => isUsualFit && version === usual) ??
    installed.find(({ version }) => !isUsualFit && fits(runtime, version, wanted));
  if (chosen || isUsualFit) return { ok: true, install: chosen?.install };
  const found = [...new Set([...(usual ? [usual] : []), ...installed.map(({ version }) => version)])];
  if (!searchPath().some((bin) => existsSync(join(bin, 'micromamba')))) return { ok: false, found };
  progress(`Installing ${runtime.title} ${wanted} from conda-forge.`);
  const outcome = await withSlowLock(join(makePrivateDir(runtimesDir()), 'lock'), () => installOne(runtime, wanted));
  return typeof outcome === 'string' ? { ok: false, found, complaint: outcome } : { ok: true, install: outcome };
}

/** Newest first. */
async function installsOf(runtime: Runtime): Promise<{ install: Install; version: string }[]> {
  const roots: Record<string, string> = { ...managerRoots(), '~': homedir() };
  const shared = runtime.names.flatMap((name) => [
    `$MISE_DATA_DIR/installs/${name}`,
    `$ASDF_DATA_DIR/installs/${name}`,
  ]);
  const folders = [...(runtime.installs ?? []), ...shared].flatMap((folder) => {
    const [first = '', ...rest] = folder.split('/');
    const root = first === '' ? '/' : roots[first.replace('$', '')];
    return root ? join(root, ...rest) : [];
  });
  const within = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
  const ours = within(join(runtimesDir(), runtime.conda)).filter((root) => existsSync(join(root, FINISHED)));
  const installs = [...folders.flatMap(within), ...ours].flatMap((root) => installAt(runtime, root) ?? []);
  const versions = await Promise.all(installs.map(({ bin }) => versionIn(runtime, bin)));
  return installs
    .flatMap((install, index) => (versions[index] ? { install, version: versions[index] } : []))
    .sort((one, other) => compareVersions(other.version, one.version));
}

function installAt({ program, rootVariable, variables }: Runtime, folder: string): Install | undefined {
  const inner = PROGRAM_FOLDERS.find((name) => existsSync(join(folder, name, program)));
  if (inner === undefined) return undefined;
  const root = realpathSync(folder);
  const bin = join(root, inner);
  const home = dirname(realpathSync(join(bin, program))).replace(/\/bin$/, '');
  return { root, bin, env: { ...variables, ...(rootVariable && { [rootVariable]: home }) } };
}

/** These are the person's programs or ours, asked in a folder whose files no repo has written. */
async function versionIn(
  { program, versionArgument = '--version' }: Runtime,
  bin: string,
): Promise<string | undefined> {
  const options = { cwd: homedir(), stdin: 'ignore', all: true, reject: false, timeout: 20 * SECOND } as const;
  const { failed, all } = await execa(join(bin, program), [versionArgument], options);
  return failed ? undefined : /\d+(?:\.\d+)+|\b\d+$/m.exec(all)?.[0];
}

/** Gives the complaint if it fails. The package's name is ours and the range only numbers, so it needs no sandbox. */
async function installOne(runtime: Runtime, wanted: string): Promise<Install | string> {
  const prefix = join(runtimesDir(), runtime.conda, wanted.replace('>=', 'from-').replace('*', 'any'));
  const env = { MAMBA_ROOT_PREFIX: join(runtimesDir(), '.mamba') };
  let complaint = '';
  for (const range of existsSync(join(prefix, FINISHED)) ? [] : condaRanges(runtime, wanted)) {
    rmSync(prefix, { recursive: true, force: true });
    const source = ['--override-channels', '--channel', 'conda-forge', `${runtime.conda}${range}`];
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, ...source];
    const { failed, all } = await execa('micromamba', args, { env, all: true, reject: false, timeout: 15 * MINUTE });
    complaint = failed ? clipStart(all, MAX_COMPLAINT_LENGTH) || 'It did not finish.' : '';
    if (!failed) break;
  }
  const install = complaint === '' ? installAt(runtime, prefix) : undefined;
  if (install) writeFileSync(join(prefix, FINISHED), '');
  return install ?? (complaint || `The package holds no ${runtime.program}.`);
}

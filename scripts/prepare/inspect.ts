import { basename } from 'node:path';
import type { CiCommands } from '../../schemas/types/ci_commands.ts';
import type { GeneratedFiles } from '../../schemas/types/generated_files.ts';
import type { RepoScan } from '../../schemas/types/repo_scan.ts';
import type { SmokeRegistry } from '../../schemas/types/smoke_registry.ts';
import { openCheckout } from '../git/checkout.ts';
import { tryGit } from '../git/git.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';
import { type PolicyDocument, readPolicyDocuments } from '../policy/documents.ts';
import { type PolicyScan, scanPolicy } from '../policy/scan.ts';
import { readAllowlist } from '../state/allowlist.ts';
import type { Config } from '../state/config.ts';
import { findGenerated } from './generated/files.ts';
import { visibleCommands } from './recipe/visible.ts';
import { scanStructure } from './structure.ts';

export interface InspectOptions {
  timeLimits: Config['timeLimits'];
  /** By default, the repo that the checkout's remote names. */
  repo?: Repo;
  now: Date;
}

export interface Inspection {
  policy: PolicyScan;
  ci_commands: CiCommands;
  generated_files: GeneratedFiles;
  repo_scan: RepoScan;
  smoke_registry: SmokeRegistry;
  paths: readonly string[];
  documents: PolicyDocument[];
}

/** Everything that a checkout's files say about the project. It writes nothing and runs none of the project's code. */
export async function inspectCheckout(dir: string, options: InspectOptions): Promise<Inspection> {
  const checkout = await openCheckout(dir);
  const [{ repo, ...head }, entries] = await Promise.all([readOrigin(checkout.root), findGenerated(checkout)]);
  const stamp = { repo: options.repo ?? repo, generated_at: options.now.toISOString() };
  const { commands, layers } = visibleCommands(checkout, readAllowlist(tryParseRepo(stamp.repo)), options.timeLimits);
  const documents = readPolicyDocuments(checkout.root, checkout.paths);
  return {
    policy: scanPolicy(documents),
    ci_commands: { ...stamp, ...commands },
    generated_files: { ...stamp, entries },
    repo_scan: { ...stamp, ...head, ...scanStructure(checkout, new Set(entries.map(({ path }) => path))) },
    smoke_registry: { ...stamp, layers },
    paths: checkout.paths,
    documents,
  };
}

/** Git's own name for the commit of a branch that has none yet. */
const NO_COMMIT = '0'.repeat(40);

interface Origin {
  repo: string;
  head_sha: string;
  default_branch?: string;
}

/** Which repo and commit a checkout holds. With no remote that names one, the repo is `local/FOLDER`. */
async function readOrigin(root: string): Promise<Origin> {
  const ask = async (...args: string[]): Promise<string> => (await tryGit(root, args)).stdout;
  const [remotes, head, remoteHead] = await Promise.all([
    ask('config', '--get-regexp', String.raw`^remote\.(upstream|origin)\.url$`),
    ask('rev-parse', '--verify', '--quiet', 'HEAD'),
    ask('symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD'),
  ]);
  const branch = remoteHead || (await ask('symbolic-ref', '--quiet', 'HEAD'));
  // In a clone of a fork, `upstream` is the project.
  const url = /^remote\.upstream\.url (.*:.*)/m.exec(remotes)?.[1] ?? /^\S+ (.*:.*)/m.exec(remotes)?.[1];
  const folder = basename(root).toLowerCase();
  return {
    repo: tryParseRepo(url ?? '') ?? `local/${folder.replace(/[^\w.-]+/g, '-')}`,
    head_sha: head || NO_COMMIT,
    ...(branch && { default_branch: branch.replace(/^refs\/(?:heads|remotes\/origin)\//, '') }),
  };
}

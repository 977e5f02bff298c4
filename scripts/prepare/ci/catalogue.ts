import { posix } from 'node:path';
import type { CiCommand, RemoteCheck } from '../../../schemas/types/ci_commands.ts';
import { matchesAmong } from '../../exec/gate/globs.ts';
import { refuse } from '../../exec/gate/words.ts';
import type { Checkout } from '../../git/checkout.ts';
import { clip, oneLine } from '../../lib/text.ts';
import { categoryOf } from './category.ts';
import { caveatOf } from './caveats.ts';
import { type CommandSettings, type Judged, type Proposal, toEntry } from './entry.ts';
import { WORKSPACE } from './expressions.ts';
import { withoutXargs } from './file-lists.ts';
import { soundsLikeShipping } from './hazards.ts';
import type { Job } from './jobs.ts';
import { FETCHES_ARTIFACT, type Found, holdsSecret } from './steps.ts';
import { hazardAmong, type TaskReader, taskReader } from './tasks.ts';

const MAX_TEXT_LENGTH = 300;
const MAX_LABEL_LENGTH = 60;
const MAX_PREPARATIONS = 50;
/** Each is held against every path. */
const MAX_GLOBS = 100;
const NEEDS_A_BUILD_FOLDER = /^(?:ctest|cmake --build|ninja|meson (?:test|compile))\b/;
const CONFIGURES = /^(?:cmake (?!--build)|meson setup|\.\/configure)/;

/** Gathers the commands of many jobs, each once, with what it needs before it. */
export class Catalogue {
  readonly #runnable = new Map<string, CiCommand>();
  readonly #names = new Map<string, number>();
  readonly #remote: { key: string; step: object; isForeign: boolean; check: RemoteCheck }[] = [];
  readonly #reached = new Set<object>();
  readonly #judged = new Map<string, Judged>();
  readonly #matching = new Map<string, boolean>();
  readonly #readTasks: TaskReader;
  #folders: Set<string> | undefined;

  constructor(
    private readonly checkout: Checkout,
    private readonly settings: CommandSettings,
  ) {
    this.#readTasks = taskReader(checkout);
  }

  get runnable(): CiCommand[] {
    return [...this.#runnable.values()];
  }

  /** A step that some variant reaches here is not also listed for the variants that do not. */
  get remote(): RemoteCheck[] {
    const listed = new Set(this.#runnable.keys());
    return this.#remote
      .filter(({ step, isForeign }) => !(isForeign && this.#reached.has(step)))
      .filter(({ key }) => !listed.has(key) && listed.add(key))
      .map(({ check }) => check);
  }

  add({ workflow, id, found }: Job): void {
    const before: CiCommand[] = [];
    let hasArtifact = false;
    for (const item of found) {
      hasArtifact ||= item.obstacle === FETCHES_ARTIFACT;
      if (!item.obstacle) this.#reached.add(item.step);
      const judged = item.obstacle ? refuse(item.obstacle) : this.#judge(item, workflow, id);
      if (!judged.ok) {
        this.#addRemote(item, judged.reason, workflow, id);
        continue;
      }
      if (withoutXargs(item.text) !== item.text)
        this.#addRemote(item, `It needs a pipe, so ${judged.entry.cmd} stands in for it.`, workflow, id);
      const testsArtifact = hasArtifact && ['unit', 'integration'].includes(judged.entry.category ?? '');
      const ofJob = item.mayFail ? 'CI lets it fail.' : testsArtifact && 'It tests what another job built.';
      const caveat = ofJob || (judged.entry.caveat ?? this.#whyUnprepared(judged.entry, before));
      const after = judged.entry.stage === 'check' ? [...new Set(before.map(({ name }) => name))] : [];
      const entry = this.#keep({ ...judged.entry, ...(after.length > 0 && { after }), ...(caveat && { caveat }) });
      const prepares = entry.category === 'install' || entry.category === 'build';
      if (prepares && before.length < MAX_PREPARATIONS) before.push(entry);
    }
  }

  #judge({ text, cwd, env, label }: Found, source: string, job: string): Judged {
    const key = JSON.stringify([text, cwd, env, label, source, job]);
    const name = [job, clip(label.includes('${{') ? '' : oneLine(label), MAX_LABEL_LENGTH)].filter(Boolean).join(' / ');
    const judged = this.#judged.get(key) ?? this.#lookInside({ cmd: text, name, cwd, env, source });
    this.#judged.set(key, judged);
    return judged;
  }

  #lookInside(proposal: Proposal): Judged {
    const judged = toEntry(proposal, this.settings);
    if (!judged.ok) return judged;
    const { entry, argv, globs } = judged;
    const isVague = entry.category === 'other';
    if (isVague && soundsLikeShipping(proposal.name ?? '')) return refuse('Its step publishes or deploys.');
    const inner = this.#readTasks(argv, entry.cwd ?? '.');
    const hazard = hazardAmong(inner);
    if (hazard) return refuse(hazard);
    // `make ci` says nothing, but its recipe may.
    if (isVague && inner.some((command) => categoryOf(command) === 'unit')) {
      return this.#lookInside({ ...proposal, category: 'unit' });
    }
    const caveat = caveatOf(entry.category, argv, inner) ?? this.#whyUnmatched(entry, globs);
    return caveat ? { ...judged, entry: { ...entry, caveat } } : judged;
  }

  #whyUnmatched({ cwd }: CiCommand, globs: string[]): string | undefined {
    const glob = globs.find((word) => !this.#matchesFiles(posix.join(cwd ?? '.', word)));
    return glob && `No file was found for ${glob}.`;
  }

  #matchesFiles(glob: string): boolean {
    const isSpent = this.#matching.size >= MAX_GLOBS;
    if (!isSpent && !this.#matching.has(glob))
      this.#matching.set(glob, matchesAmong(this.checkout.paths, glob).length > 0);
    return this.#matching.get(glob) ?? false;
  }

  #whyUnprepared({ cmd, cwd }: CiCommand, before: CiCommand[]): string | undefined {
    this.#folders ??= foldersOf(this.checkout.paths);
    if (cwd && !this.#folders.has(cwd)) return 'It runs in a folder that an earlier step makes.';
    const hasMakefile = ['Makefile', 'GNUmakefile', 'makefile'].some((name) =>
      this.checkout.has(posix.join(cwd ?? '.', /-C (\S+)/.exec(cmd)?.[1] ?? '.', name)),
    );
    const needsConfiguring = NEEDS_A_BUILD_FOLDER.test(cmd) || (/^make\b/.test(cmd) && !hasMakefile);
    const isConfigured = before.some((step) => CONFIGURES.test(step.cmd) && step.allowlisted && !step.caveat);
    return needsConfiguring && !isConfigured ? 'The step that configures its build cannot run here.' : undefined;
  }

  /** Of the jobs that run the same command, the one with the plainest circumstances describes it. */
  #keep(entry: CiCommand): CiCommand {
    const key = `${entry.cwd ?? '.'} ${entry.cmd}`;
    const rival = this.#runnable.get(key);
    if (rival && oddness(rival) <= oddness(entry)) return rival;
    const kept = { ...entry, name: rival?.name ?? this.#uniqueName(entry.name) };
    this.#runnable.set(key, kept);
    return kept;
  }

  #uniqueName(name: string): string {
    let unique = name;
    let count = this.#names.get(name) ?? 1;
    while (this.#names.has(unique)) unique = `${name} (${++count})`;
    this.#names.set(unique, 1).set(name, count);
    return unique;
  }

  #addRemote({ text, cwd, step, obstacle }: Found, reason: string, source: string, job: string): void {
    const shown = clip(oneLine(text).replaceAll(WORKSPACE, '$GITHUB_WORKSPACE'), MAX_TEXT_LENGTH);
    const check = {
      name: job ? `${job}: ${shown}` : shown,
      reason: holdsSecret(text) ? 'It needs a secret.' : clip(oneLine(reason), MAX_TEXT_LENGTH),
      source,
    };
    this.#remote.push({
      key: `${cwd} ${shown}`,
      step,
      isForeign: /^It runs only on|^Its condition/.test(obstacle ?? ''),
      check,
    });
  }
}

function oddness({ caveat, env, after }: CiCommand): number {
  return (caveat ? 1000 : 0) + 10 * Object.keys(env ?? {}).length + (after?.length ?? 0) / 100;
}

function foldersOf(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  return folders;
}

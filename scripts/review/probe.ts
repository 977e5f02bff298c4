// A probe is a few lines of shell that run on the base, the head or both, away from the checkout. Its record is a
// receipt: a finding rests on it, and a description or a reply may quote it.

import { runOn } from '../checks/checks.ts';
import { changeOf, checkoutOf, workspaceOf } from '../contribution/context.ts';
import { commands } from '../contribution/facts.ts';
import { DIFF_TREE, type Span } from '../git/change.ts';
import { splitNul, tryGit } from '../git/git.ts';
import { snapshotOf, treeOf } from '../git/snapshot.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { digestOf } from '../lib/digest.ts';
import { Failure } from '../lib/errors.ts';
import type { OptionalProse } from '../lib/prose.ts';
import { prose } from '../lib/prose.ts';
import { plural } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';
import { namesIn } from '../state/disk.ts';
import { readRunFile, readRunJson, runFilePath, writeRunFile } from '../state/run-files.ts';

export const SIDES = ['base', 'head'] as const;
export type Side = (typeof SIDES)[number];

export interface ProbeResult {
  /** The git tree that it ran on. The result holds for every commit with that tree. */
  tree: string;
  exitCode: number;
  timedOut: boolean;
  seconds: number;
  /** Outside text. */
  output: string;
  log: string;
}

export interface Probe extends Partial<Record<Side, ProbeResult>> {
  id: string;
  script: string;
  timeoutSeconds: number;
}

/** No allowlist names a program that a probe has only just compiled. */
export const COMPILED_PROBE = './probe';

/** The shell's exit code for a missing program. */
const NOT_FOUND = 127;
const ID = /^[0-9a-f]{6}$/;
const FILE = /^probe-[0-9a-f]{6}\.json$/;

/** The same lines are the same probe, so a second run replaces the record of the first. */
export function probeId(script: string): string {
  return digestOf(script.trim()).slice(0, 6);
}

function fileOf(id: string): string {
  return `probe-${id}.json`;
}

export function findProbe({ run }: Step, id: string): Probe | undefined {
  const stored = ID.test(id) ? readRunFile(run.id, fileOf(id)) : undefined;
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** The head includes what is not committed yet. */
export async function runProbe(
  step: Step,
  { script, timeoutSeconds }: Pick<Probe, 'script' | 'timeoutSeconds'>,
  sides: readonly Side[],
): Promise<Probe> {
  const checkout = checkoutOf(step);
  const workspace = await workspaceOf(step);
  const id = probeId(script);
  const probe: Probe = { ...findProbe(step, id), id, script, timeoutSeconds };
  for (const side of sides) {
    const commit = side === 'base' ? (await changeOf(step)).base : await snapshotOf(checkout);
    const ran = await runOn(workspace, commands.of(step), commit, {
      command: script,
      timeoutSeconds,
      alsoAllowed: [COMPILED_PROBE],
    });
    const { exitCode, timedOut, seconds, output, log } = ran;
    probe[side] = { tree: await treeOf(checkout, commit), exitCode, timedOut, seconds, output, log };
  }
  writeRunFile(step.run.id, fileOf(id), JSON.stringify(probe, null, 2));
  return probe;
}

type Holds = (checkout: string, ranOn: string, tree: string) => boolean | Promise<boolean>;

/** The recorded probes, each with only the results that hold for the change as it is committed now, or for `span`. */
export async function currentProbes(
  step: Step,
  holds: Holds = (_, ranOn, tree) => ranOn === tree,
  span?: Span,
): Promise<Probe[]> {
  const files = namesIn(runFilePath(step.run.id, '')).filter((name) => FILE.test(name));
  if (files.length === 0) return [];
  const checkout = checkoutOf(step);
  const change = span ?? (await changeOf(step));
  const probes = files.map((file) => readRunJson<Probe>(step.run.id, file));
  for (const side of SIDES) {
    const tree = await treeOf(checkout, change[side]);
    for (const probe of probes) if (probe[side] && !(await holds(checkout, probe[side].tree, tree))) delete probe[side];
  }
  return probes;
}

/** What a description or a reply may quote. A timing outlasts a later edit to the docs or the tests. */
export async function probeOutputs(step: Step, span?: Span): Promise<{ command: string; output: string }[]> {
  return (await currentProbes(step, isSameProgram, span)).flatMap(({ script, base, head }) =>
    [base, head].flatMap((result) => (result ? { command: script, output: transcriptOf(result) } : [])),
  );
}

async function isSameProgram(checkout: string, one: string, other: string): Promise<boolean> {
  if (one === other) return true;
  // A clone that was made again lacks the trees of uncommitted work.
  const { ok, stdout } = await tryGit(checkout, [...DIFF_TREE, '--no-renames', '--name-only', '-z', one, other, '--']);
  return ok && splitNul(stdout).every((path) => isDocPath(path) || isTestPath(path));
}

export function transcriptOf(result: ProbeResult): string {
  return `${result.output.trimEnd()}\n${endOf(result)}`.replace(/^\n/, '');
}

export function endOf({ exitCode, timedOut, seconds }: ProbeResult): string {
  return timedOut ? `stopped after ${plural(Math.round(seconds), 'second')}` : `exit ${exitCode} after ${seconds} s`;
}

/** Why a finding cannot rest on this probe. */
export function probeFlaw(current: readonly Probe[], id: string): OptionalProse {
  const { head } = current.find((probe) => probe.id === id) ?? {};
  if (!head) return prose`No probe of that id has run on this head`;
  if (head.exitCode === NOT_FOUND) return prose`This finding's probe fails for want of a program`;
  return head.exitCode === 0 && prose`This finding's probe exits with 0. It must fail while the fault lasts`;
}

/** Runs it unless it has run on this head. Nothing where it can no longer run, which leaves it to a reviewer. */
export async function failsOnHead(step: Step, id: string | undefined): Promise<boolean | undefined> {
  const probe = id && (await currentProbes(step)).find((one) => one.id === id);
  if (!probe) return undefined;
  if (probe.head) return probe.head.exitCode !== 0;
  step.progress(`Running probe ${id} again.`);
  try {
    return (await runProbe(step, probe, ['head'])).head?.exitCode !== 0;
  } catch (error) {
    if (error instanceof Failure && error.kind === 'refused') return undefined;
    throw error;
  }
}

// Files that a tool writes: the tool is run where it is known, and otherwise they stay as they are.
import type { GeneratedFile } from '../../schemas/types/generated_files.ts';
import { workspaceOf, writerOf } from '../contribution/context.ts';
import { CommandRefused, runCommand } from '../exec/command.ts';
import type { Change } from '../git/change.ts';
import { type OptionalProse, prose, quote, section } from '../lib/prose.ts';
import { commandGist } from '../lib/terminal.ts';
import { clipStart } from '../lib/text.ts';
import { inspected } from '../prepare/inspection.ts';
import type { Step } from '../runtime/hook.ts';
import { recordMistake } from '../state/mistakes.ts';

/** By what the base said, so that deleting a file's marker does not free it. */
function generatedOnBase(step: Step, paths: readonly string[]): GeneratedFile[] {
  const wanted = new Set(paths);
  return inspected(step, 'generated_files.json').entries.filter(({ path }) => wanted.has(path));
}

function editedIn(step: Step, { files }: Change): GeneratedFile[] {
  return generatedOnBase(
    step,
    files.flatMap(({ path, status }) => (status === 'modified' ? path : [])),
  );
}

export function aboutGenerated(step: Step, paths: readonly string[]): OptionalProse {
  const lines = generatedOnBase(step, paths).map(
    ({ path, regenerate_cmd }) => `${path}: ${regenerate_cmd ?? 'leave it alone'}`,
  );
  return section('Generated files, and what writes them', lines.length > 0 && quote(lines.join('\n')));
}

export function handEditFault(step: Step, change: Change): OptionalProse {
  const paths = editedIn(step, change).flatMap(({ path, regenerate_cmd }) => (regenerate_cmd ? [] : path));
  if (paths.length === 0) return false;
  recordMistake({ tag: 'builder:generated_file_blocked', message: paths.join(', ') }, writerOf(step, 'builder'));
  return prose`A tool writes these files, and its command is not known. Put them back as they were, and change their \
    source:${quote(paths.join('\n'))}`;
}

/** Overwrites each edited file with its generator's output. Returns what went wrong, which can quote a log. */
export async function regenerate(step: Step, change: Change): Promise<string | undefined> {
  const generators = new Map(
    editedIn(step, change).map((file) => [`${file.regenerate_cwd} ${file.regenerate_cmd}`, file]),
  );
  for (const { regenerate_cmd: command, regenerate_cwd: cwd } of generators.values()) {
    if (!command) continue;
    step.progress(`Running ${commandGist(command)}`);
    try {
      const { exitCode, output } = await runCommand(await workspaceOf(step), command, { cwd });
      if (exitCode !== 0) return `${command} exited with ${exitCode}:\n${clipStart(output, 1500)}`;
    } catch (error) {
      if (error instanceof CommandRefused) return `${command}: ${error.reason}`;
      throw error;
    }
  }
  return undefined;
}

// During a run, the outbox is the one door to GitHub. Work that has nothing to do with a run is left alone.
import type { Run } from '../../schemas/types/run.ts';
import { argvOf, type ShellCommand } from '../exec/shell/line.ts';
import { isDrivenHere, storedUnfinishedRuns } from '../state/unchecked.ts';
import { deny, type Ruling, type ToolCall, textIn } from './call.ts';
import { placesOf } from './places.ts';
import { isPublishing, isPublishingTool } from './publishing.ts';

export function refuseOutward(command: ShellCommand): Ruling | undefined {
  const args = argvOf(command).slice(1);
  if (!isPublishing(command.program, args)) return undefined;
  const values = [...command.settings.map(({ value }) => value.value), ...args].map((word) =>
    word.replace(/^(?:[\w-]+=|-R)/, ''),
  );
  const paths = ['.', ...values.filter((value) => !/\s/.test(value))];
  return refuse(
    values,
    paths.map((path) => placesOf(path, command.cwd).real?.run),
  );
}

export function ruleOnGitHubTool(call: ToolCall): Ruling | undefined {
  if (!isPublishingTool(call.tool_name)) return undefined;
  return refuse([`${textIn(call, 'owner')}/${textIn(call, 'repo')}`, textIn(call, 'repo')], []);
}

/** `values` may name a repo. `touched` are the runs whose folders the write starts from. */
function refuse(values: string[], touched: (string | undefined)[]): Ruling | undefined {
  const run = storedUnfinishedRuns().find((run) => touched.includes(run.id) || isConcerned(run, values));
  if (!run) return undefined;
  return deny(
    `Run ${run.id} on ${run.repo} is unfinished, and it alone pushes and writes to GitHub, once the person has ` +
      `approved. Go on with \`superhuman next --run ${run.id}\`. If this is other work, the person can do it in ` +
      'their own terminal or another session.',
  );
}

/** A run can wait for weeks, and meanwhile has a claim only on its own session's writes to its own repo. */
function isConcerned(run: Run, values: string[]): boolean {
  const isNamed = values.some((value) => names(value, run.repo));
  return run.status === 'active' ? isDrivenHere(run) || isNamed : isDrivenHere(run) && isNamed;
}

/** As `owner/name`, a URL or an API route. A sentence that mentions the repo is not aimed at it. */
function names(value: string, repo: string): boolean {
  if (/\s/.test(value)) return false;
  const bare = value.toLowerCase().replace(/\.git\/?$/, '');
  return `/${bare.replace(/[:#?]/g, '/')}/`.includes(`/${repo}/`);
}

import type { ImpactAnswer } from '../../../schemas/types/answers/impact.ts';
import type { CallerGraph } from '../../../schemas/types/caller_graph.ts';
import { Failure } from '../../lib/errors.ts';
import { ours, type Prose, paragraphs, prose, quote } from '../../lib/prose.ts';
import { printable } from '../../lib/terminal.ts';
import { clip, clipStart, plural } from '../../lib/text.ts';
import type { Callers } from './callers.ts';
import { type Group, type Grouping, groupCallers } from './groups.ts';

const MAX_LISTING_LENGTH = 7000;
const SAFE = { unaffected: true, needs_update: false, unsure: null, breaks: false };

export function describeCallers(audited: readonly Callers[]): Prose {
  const groupings = groupCallers(audited);
  const listings = [8, 4, 2, 1, 0].map((examples) =>
    printable(groupings.map((it) => listing(it, examples)).join('\n\n')),
  );
  const fitting = listings.find(({ length }) => length <= MAX_LISTING_LENGTH) ?? listings.at(-1) ?? '';
  return paragraphs(
    prose`Judge every numbered group. Calls were found by name, so some may be to a namesake, and calls by reflection \
      or from other repos are missing. Where a group has more calls than it shows, the examples are spread across it: \
      search for the rest.`,
    quote(fitting, MAX_LISTING_LENGTH),
  );
}

function listing({ target, by, groups }: Grouping, examples: number): string {
  const calls = groups.flatMap((group) => group.calls);
  const files = plural(new Set(calls.map(({ file }) => file)).size, 'file');
  const found = calls.length > 0 ? `${plural(calls.length, 'call')} in ${files}, grouped by ${by}` : 'no calls found';
  const place = `${target.removed ? 'removed from ' : ''}${clipStart(target.file, 80)}`;
  const heading = `${clip(target.name, 60)} (${place}): ${found}`;
  return [heading, ...groups.flatMap((group) => groupLines(group, examples))].join('\n');
}

function groupLines({ id, label, calls }: Group, examples: number): string[] {
  const shown = calls.filter((_, index) => index % Math.ceil(calls.length / examples) === 0).slice(0, examples);
  return [
    `${id}. ${clipStart(label, 100)} (${plural(calls.length, 'call')})`,
    ...shown.map(({ file, line, code }) => `   ${label.endsWith(file) ? 'line ' : `${file}:`}${line}: ${code}`),
  ];
}

export function impactFaults(answer: ImpactAnswer, audited: readonly Callers[]): Prose[] {
  const wanted = groupCallers(audited).flatMap(({ groups }) => groups.map(({ id }) => id));
  const given = answer.groups.map(({ id }) => id);
  const faults: [ids: number[], fault: Prose][] = [
    [wanted.filter((id) => !given.includes(id)), prose`These groups are not judged`],
    [given.filter((id) => !wanted.includes(id)), prose`These groups do not exist`],
    [given.filter((id, index) => given.indexOf(id) < index), prose`These groups are judged more than once`],
  ];
  return faults.flatMap(([ids, fault]) => (ids.length > 0 ? [prose`${fault}: ${ours(ids.join(', '))}.`] : []));
}

interface Audit {
  repo: string;
  issue: number | null;
  callers: readonly Callers[];
  answer: ImpactAnswer;
  now: Date;
}

type Impact = 'allow' | 'warn' | 'block';

/** The content of `caller_graph.json`. */
export function settleImpact({
  repo,
  issue,
  callers,
  answer,
  now,
}: Audit): CallerGraph & { verdict: Impact; concerns: string[] } {
  const groupings = groupCallers(callers);
  const judged = groupings
    .flatMap(({ groups }) => groups)
    .map((group) => {
      const judgment = answer.groups.find(({ id }) => id === group.id);
      if (!judgment)
        throw new Failure('refused', `Group ${group.id} of the callers was not judged.`, 'Judge every group.');
      return { ...group, ...judgment };
    });
  const concerns = [
    ...judged.flatMap(({ target, label, effect, reason }) =>
      effect === 'unaffected' ? [] : `${target.name}, called from ${label} (${effect.replace('_', ' ')}): ${reason}`,
    ),
    ...groupings.flatMap(({ target, by }) =>
      by === 'folder' ? `${target.name} has so many callers that they were judged by folder, from examples.` : [],
    ),
    ...(answer.outside_users ? [`Users outside the repo could notice: ${answer.outside_users}`] : []),
  ];
  const mildest = concerns.length > 0 ? 'warn' : 'allow';
  return {
    repo,
    generated_at: now.toISOString(),
    issue_number: issue,
    target_function: callers.map(({ target }) => target.name).join(', '),
    contexts_found: [...new Set(judged.map(({ context }) => context))],
    callers: judged.flatMap(({ calls, context, effect, reason }) =>
      calls.map(({ file, line, enclosing }) => ({
        location: `${file}:${line}`,
        caller_function: enclosing,
        execution_context: context,
        safe_under_refactor: SAFE[effect],
        notes: reason,
      })),
    ),
    verdict: judged.some(({ effect }) => effect === 'breaks') ? 'block' : mildest,
    concerns,
  };
}

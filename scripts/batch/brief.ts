import type { Batch } from '../../schemas/types/batches.ts';
import type { Run } from '../../schemas/types/run.ts';
import { list, type OptionalProse, ours, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { table } from '../lib/text.ts';
import { command, terminalCommand } from '../runtime/commands.ts';
import { costOf, describeCost } from '../state/cost.ts';
import { targetOf } from '../state/runs.ts';
import type { BatchTask } from './advance.ts';
import { type MemberState, stateOf } from './members.ts';
import type { BatchKind } from './store.ts';

const WAITED_FOR = { person: 'you', maintainer: 'the maintainers', github: 'GitHub' };

export function batchBrief(kind: BatchKind, batch: Batch, { action, concerned }: BatchTask): Prose {
  const runs = concerned.flatMap(({ run }) => run ?? []);
  const started = batch.members.filter(({ run_id }) => run_id).length;
  const goOn = prose`\`superhuman ${kind} --continue\``;
  const giveUp = prose`\`superhuman ${kind} --stop\``;
  const body = {
    work: () => (kind === 'loop' ? paragraphs(...runs.map((run) => driving(run, goOn))) : dispatching(runs, goOn)),
    wait: () => (kind === 'loop' ? unfinishedInLoop(runs, goOn, giveUp) : unfinishedInFleet(runs, goOn, giveUp)),
    approve: () => approving(runs, goOn),
    summary: () => summary(batch),
  }[action];
  return paragraphs(prose`# The ${kind}: ${started} of ${batch.size} started`, body());
}

/** What a subagent is told. Its contract is its system prompt. */
export function subagentPrompt(run: Run): Prose {
  return prose`Run ${command('next', run)} and follow each brief until one says that the run has ended or waits for \
    somebody. Do not ask for approval: report back, and the person will be asked.`;
}

function driving(run: Run, goOn: Prose): Prose {
  return prose`Work on ${placeOf(run)}: run ${command('next', run)} and follow each brief. When one says that the run \
    has ended or waits for somebody, do not stop and do not ask for approval yet. Run ${goOn}, which gathers the \
    approvals at the end.`;
}

function dispatching(runs: Run[], goOn: Prose): Prose {
  return paragraphs(
    prose`In one message, start a \`superhuman:opensource-contributor\` subagent for each repo, with its prompt \
      and nothing more:`,
    list(runs.map((run) => prose`${placeOf(run)}: ${subagentPrompt(run)}`)),
    prose`Leave their runs to them. When all have reported, even with an error, run ${goOn}. If you cannot start \
      subagents, follow the prompts yourself, one after another.`,
  );
}

function unfinishedInLoop(runs: Run[], goOn: Prose, giveUp: Prose): Prose {
  return paragraphs(...runs.map((run) => driving(run, goOn)), prose`If that run cannot go on, run ${giveUp}.`);
}

function unfinishedInFleet(runs: Run[], goOn: Prose, giveUp: Prose): Prose {
  return paragraphs(
    prose`These runs are not finished:`,
    list(runs.map((run) => prose`${placeOf(run)}, at ${ours(run.node)}`)),
    prose`If one of their subagents has yet to report, wait for it and run ${goOn}. If all have reported, run \
      ${giveUp}, which keeps these runs as they are and goes on to the others' approvals.`,
  );
}

function approving(runs: Run[], goOn: Prose): Prose {
  return paragraphs(
    prose`These wait for the person. Take them one at a time, here in the main conversation, following the \
      brief that each command prints:`,
    list(runs.map((run) => prose`${placeOf(run)}: ${command('next', run)}`)),
    prose`If they say no to one, go on to the next. If nobody is there, ask no further: the work keeps. \
      Then run ${goOn}.`,
  );
}

function summary({ members, stopped }: Batch): Prose {
  const states = members.map(stateOf);
  const rows = states.map((state) => {
    const { member, run } = state;
    const score = run?.scores.at(-1)?.final;
    const place = run ? targetOf(run) : member.repo;
    const took = run ? describeCost(costOf(run)) : '';
    return [place, run?.id ?? '', resultOf(state), score?.toString() ?? '', took, run?.pull_request?.url ?? ''];
  });
  return paragraphs(
    ours(table([['Contribution', 'Run', 'Result', 'Score', 'Took', 'Pull request'], ...rows])),
    stopped !== undefined && ours(stopped),
    list(states.map(noteOn)),
    prose`That is all. Show the person the table and what is left to them.`,
  );
}

function resultOf({ status, run }: MemberState): string {
  return {
    queued: 'not started',
    working: `unfinished, at ${run?.node}`,
    asking: 'waits for approval',
    waiting: `waits for ${WAITED_FOR[run?.waiting?.on ?? 'person']}`,
    failed: run ? 'stopped by an error' : 'could not start',
    ended: run?.ending?.outcome ?? 'ended',
  }[status];
}

function noteOn({ member, status, run, failure }: MemberState): OptionalProse {
  if (!run) return failure !== undefined && prose`${ours(member.repo)}:${quote(failure)}`;
  const resume = prose`resume it with ${command('next', run)}`;
  const said = {
    queued: false as const,
    working: resume,
    asking: prose`review and approve it in a terminal with ${terminalCommand('approve', '--run', run.id)}`,
    waiting: run.waiting?.on === 'person' && ours(run.waiting.reason),
    failed: prose`${resume} once this is fixed:${quote(failure ?? '')}`,
    ended: run.ending && ours(run.ending.reason),
  }[status];
  return said && prose`${placeOf(run)}: ${said}`;
}

function placeOf(run: Run): Prose {
  return ours(targetOf(run));
}

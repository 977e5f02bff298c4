// contribution.md and execution-log.md. Code writes both from the run's record and never reads them back, so no edit
// in the checkout can change a criterion or tick a box.

import type { Plan } from '../../schemas/types/answers/plan.ts';
import { codeBlock, codeSpan, inertText } from '../lib/markdown.ts';
import { bullets, clip, joinBlocks, oneLine } from '../lib/text.ts';
import type { Goal } from './comments/goal.ts';
import type { Contribution, Results } from './record.ts';

const MAX_FEEDBACK_LENGTH = 2000;

export function specFiles(contribution: Contribution): Record<string, string> {
  const log = `${joinBlocks('# Execution log', logSections(contribution))}\n`;
  if (!isPlanned(contribution)) return { 'execution-log.md': log };
  const status = `---\nstatus: ${contribution.plan ? 'locked' : 'draft'}\n---`;
  return {
    'contribution.md': `${joinBlocks(status, '# Contribution', mainSections(contribution))}\n`,
    'execution-log.md': log,
  };
}

/** Where the plan was skipped, these stand in the log. */
function mainSections(contribution: Contribution): string {
  const { context, plan, results } = contribution;
  return joinBlocks(
    part('Goal', inline(publicGoal(contribution).statement), provenanceOf(contribution)),
    part('Success criteria', criteriaOf(contribution)),
    part('Context', context && bullets(context.map(inline))),
    plan && planSections(plan),
    part('Verification results', results ? verificationOf(results) : 'None yet.'),
    feedbackSection(contribution),
  );
}

/** What a reader sees first. In a quote, no criterion can pass for a row of the checklist. */
export function summaryOf(contribution: Contribution): string {
  const { results, probed = [] } = contribution;
  const unfixed = probed.filter(({ fails }) => fails).map(({ point }) => inline(point));
  const goal = joinBlocks(
    `**Goal:** ${inline(publicGoal(contribution).statement)} ${provenanceOf(contribution)}`,
    criteriaOf(contribution),
  );
  return joinBlocks(
    results?.briefing && inline(results.briefing.summary),
    results && `**Proof:** ${results.testing}`,
    results && unfixed.length > 0 && `**A reviewer's probe still shows these faults:**\n\n${bullets(unfixed)}`,
    goal.replace(/^/gm, '> '),
  );
}

/** All that the summary leaves out. */
export function recordSections(contribution: Contribution): string {
  const { context, plan, results, skipped } = contribution;
  return joinBlocks(
    part('Verification results', results && verificationOf(results)),
    reviewSections(contribution),
    part('Context', context && bullets(context.map(inline))),
    plan && planSections(plan),
    feedbackSection(contribution),
    skipped.length > 0 && selectionSection(contribution),
  );
}

export function folded(title: string, body: string): string {
  return joinBlocks(`<details><summary>${title}</summary>`, body, '</details>');
}

function provenanceOf({ goal, replaced = [] }: Contribution): string {
  const earlier = replaced.at(-1);
  return `Set by [${goal.by}](${goal.url})${earlier ? `, in place of [${earlier.by}'s](${earlier.url})` : ''}.`;
}

function feedbackSection({ feedback }: Contribution): string {
  const heard = feedback.map(({ node, stance, by, url, text, isQuotable }) =>
    joinBlocks(
      `At ${node}, [${by}](${url}): ${stance.replaceAll('-', ' ')}.`,
      isQuotable && codeBlock(clip(text, MAX_FEEDBACK_LENGTH)),
    ),
  );
  return part('Feedback', ...heard);
}

function selectionSection({ skipped }: Contribution): string {
  const rows = skipped.map(({ node, by }) => `${node}: skipped by ${by}`);
  return part('Phase selection', bullets(rows) || 'Nothing was skipped.');
}

export function reviewSections({ results }: Contribution): string {
  const { reviews = {}, briefing } = results ?? {};
  return joinBlocks(
    ...Object.entries(reviews).map(([node, { examined, findings }]) =>
      part(
        node.replace(/^./, (first) => first.toUpperCase()).replaceAll('-', ' '),
        inline(examined),
        bullets(findings.map(({ place, description }) => `${codeSpan(place)}: ${inline(description)}`)) ||
          'No findings.',
      ),
    ),
    briefing &&
      part(
        'Reviewer briefing',
        `**${inline(briefing.title)}**`,
        inline(briefing.summary),
        bullets(briefing.attention.map(inline)),
      ),
  );
}

/** The goal as we may repeat it. */
export function publicGoal({ goal }: Contribution): Goal {
  if (goal.isQuotable) return goal;
  return {
    statement: `See ${goal.url}`,
    criteria: goal.criteria.map((_, index) => `Criterion ${index + 1} of the goal`),
  };
}

/** A box is ticked only beside its evidence. */
export function criteriaOf(contribution: Contribution): string {
  const { results, waivers = [] } = contribution;
  const rows = publicGoal(contribution).criteria.map((text, index) => {
    const isUnobserved = results?.unobserved?.includes(index + 1);
    const waiver = isUnobserved && waivers.find(({ criterion }) => criterion === index + 1);
    const note = waiver ? ` (not observed; [waived by ${waiver.by}](${waiver.url}))` : '';
    return `[${results?.evidence?.[index] && !isUnobserved ? 'x' : ' '}] ${inline(text)}${note}`;
  });
  return bullets(rows);
}

/** Somebody else's words as one line of ours. Outside code, it can hold no markup of weight and notify nobody. */
export function inline(text: string): string {
  return inertText(oneLine(text)).replace(/(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)|(?<!\w)@(?=\w)/g, (match, ticks) =>
    ticks ? match : '@<span></span>',
  );
}

function isPlanned({ context, plan }: Contribution): boolean {
  return context !== undefined || plan !== undefined;
}

export function planSections({ root_cause, approach, files, risks, test_strategy }: Plan): string {
  return joinBlocks(
    part(
      'Approach',
      inline(root_cause),
      numbered(approach),
      bullets(files.map(({ path, why }) => `${codeSpan(path)}: ${inline(why)}`)),
      risks.length > 0 && `Risks:\n\n${bullets(risks.map(inline))}`,
    ),
    part('Verification plan', inline(test_strategy)),
  );
}

function verificationOf({ commit, testing, evidence }: Results): string {
  return joinBlocks(
    `On commit ${commit.slice(0, 12)}: ${testing}`,
    evidence ? numbered(evidence) : 'The criteria have not been checked one by one.',
  );
}

function logSections(contribution: Contribution): string {
  const { returns } = contribution;
  return joinBlocks(
    selectionSection(contribution),
    !isPlanned(contribution) && mainSections(contribution),
    reviewSections(contribution),
    part(
      'Sent back',
      bullets(returns.flatMap(({ node, points }) => points.map((point) => `${node}: ${inline(point)}`))),
    ),
  );
}

function numbered(items: string[]): string {
  return items.map((item, index) => `${index + 1}. ${inline(item)}`).join('\n');
}

function part(title: string, ...body: (string | false | undefined)[]): string {
  return joinBlocks(...body) && joinBlocks(`## ${title}`, ...body);
}

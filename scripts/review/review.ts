import { posix } from 'node:path';
import type { Finding, FindingsAnswer } from '../../schemas/types/answers/findings.ts';
import { aboutCallers, aboutDeclined } from '../build/background.ts';
import { builderBackground } from '../build/build.ts';
import { evidence, shortcomings } from '../build/evidence.ts';
import { changeOf, checkoutOf, writerOf } from '../contribution/context.ts';
import { PREPARED, profile, statement, work } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import { commitOf } from '../git/git.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { list, ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { recordMistake } from '../state/mistakes.ts';
import type { Dimension } from './rubric.ts';
import { findings, judged, judgesMaterial, weakest } from './score.ts';

const SPECIALISTS = ['JavaScript', 'TypeScript', 'Python', 'Go', 'Rust', 'Java', 'Kotlin', 'C', 'C++', 'Ruby'] as const;

type Specialist = (typeof SPECIALISTS)[number] | 'security' | 'general';

export const hooks = {
  'take-findings': hook(takeFindings, {
    answer: 'findings',
    needs: [work, judged, weakest],
    gives: [findings],
    outcomes: ['done', 'nothing'],
  }),
  'skip-dimension': hook(skipDimension, { needs: [weakest, judged] }),
  'notice-no-change': hook(noticeNoChange, { needs: [evidence, statement, judged], outcomes: ['done', 'nothing'] }),
};

export const briefs = {
  review: brief(reviewBrief, { needs: [...PREPARED, weakest, judged, evidence, statement] }),
  findings: brief(findingsBrief, { needs: [...PREPARED, findings, evidence] }),
};

async function reviewBrief(step: Step, reader: Reader): Promise<Prose> {
  const dimensions = weakest.of(step);
  const { marks } = judged.of(step);
  const reasons = dimensions.map((name) => `${name} ${marks[name].mark}: ${marks[name].reason}`);
  return paragraphs(
    prose`Review this change as the ${specialistFor(step, dimensions[0])} specialist.`,
    section('Dimensions, weakest first', quote(reasons.join('\n'))),
    reader.isNew && (await judgesMaterial(step, reader)),
    aboutCallers(step),
    aboutDeclined(step),
  );
}

function specialistFor(step: Step, dimension: Dimension | undefined): Specialist {
  if (dimension === 'risk') return 'security';
  const language = profile.of(step).language?.toLowerCase();
  return SPECIALISTS.find((name) => name.toLowerCase() === language) ?? 'general';
}

async function takeFindings(step: Step<FindingsAnswer>): Promise<HookResult<'nothing'>> {
  const change = await changeOf(step);
  const kept = step.answer.findings.filter((finding) => isGrounded(finding, change, checkoutOf(step)));
  if (kept.length === 0) return spend(step, weakest.of(step));
  const described = kept.map(
    ({ file, line, kind, severity, description, fix }) =>
      prose`A ${severity} ${kind} finding:${quote(`${file}${line ? `:${line}` : ''}\n${description}\nFix: ${fix}`)}`,
  );
  findings.set(step, String(list(described)));
  return pass();
}

/** A finding about a file outside the diff is taken for invented, unless it asks for a new test or doc. */
function isGrounded({ file, kind }: Finding, { files }: Change, checkout: string): boolean {
  const path = posix.relative(checkout, posix.resolve(checkout, file));
  if (path.startsWith('../')) return false;
  const asksForMore = (kind === 'test' && isTestPath(path)) || (kind === 'docs' && isDocPath(path));
  return asksForMore || files.some((changed) => changed.path === path || changed.oldPath === path);
}

function skipDimension(step: Step): HookResult {
  const skipped = weakest.of(step).slice(0, 1);
  const mistake = { tag: 'dispatcher:contract-violation', message: `dim=${skipped[0]} skipped reason=contract` };
  recordMistake(mistake, writerOf(step, 'reviewer-dispatcher'));
  spend(step, skipped);
  return pass();
}

/** Scoring the same commit and the same test again would only spend an iteration. */
async function noticeNoChange(step: Step): Promise<HookResult<'nothing'>> {
  const { receipt, proof } = evidence.of(step);
  const isSame =
    receipt.commit === (await commitOf(checkoutOf(step))) && proof?.command === statement.of(step).test?.command;
  return isSame ? spend(step, weakest.find(step) ?? []) : pass();
}

function spend(step: Step, dimensions: Dimension[]): HookResult<'nothing'> {
  judged.of(step).spent.push(...dimensions);
  return pass('nothing');
}

function findingsBrief(step: Step, reader: Reader): Prose {
  const { final = 0 } = step.run.scores.at(-1) ?? {};
  return paragraphs(
    builderBackground(step, reader),
    prose`The change scored ${final} in iteration ${step.run.iteration} of at most ${step.run.max_iterations}. Act on \
      each finding that is right and decline the others, then submit. Keys that you leave out keep their values.`,
    section('Findings', ours(findings.of(step))),
    section('Still failing', ...shortcomings(evidence.of(step))),
  );
}

import type { DescriptionAnswer } from '../../schemas/types/answers/description.ts';
import { aboutChange, aboutConventions, aboutIssue, aboutPlan, aboutRewording } from '../build/background.ts';
import { evidence } from '../build/evidence.ts';
import { changeOf } from '../contribution/context.ts';
import { description, PREPARED, policy, statement } from '../contribution/facts.ts';
import { authorship } from '../contribution/own.ts';
import { planFirst } from '../contribution/steering.ts';
import { cautionsOf } from '../delivery/cautions.ts';
import type { Change } from '../git/change.ts';
import { type OptionalProse, type Prose, paragraphs, present, prose, section } from '../lib/prose.ts';
import { afterWording, allowsUnattendedPublishing, disclosureFor } from '../policy/enforce.ts';
import { guidesOf } from '../policy/guides.ts';
import { describeFindings, findingsOf } from '../review/record.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { readRunFile, writeRunFile } from '../state/run-files.ts';
import { aboutTemplates, closingLine, composeBody, wantsOwnWords, wordingFaults } from './body.ts';
import { DRAFT_FILE, printDraft } from './draft.ts';
import { type FilledTemplate, templatesAmong } from './template/template.ts';
import { testingNote } from './testing-note.ts';

/** What the person asked to have changed, and the builder's reason if it could not be done. */
export const request = fact<{ about: 'code' | 'text'; note: string; refusal?: string }>('request');

export const hooks = {
  'keep-edited-text': hook(keepEditedText, {
    needs: [policy, evidence],
    gives: { known: [description] },
    drops: [request],
    outcomes: ['done', 'known'],
  }),
  'take-description': hook(takeDescription, {
    answer: 'description',
    needs: [...PREPARED, evidence, statement],
    gives: [description],
    drops: [request],
  }),
};

export const briefs = {
  description: brief(descriptionBrief, { needs: [...PREPARED] }),
  'description-early': brief(earlyBrief, { needs: [...PREPARED] }),
  'description-with-plan': brief((step) => !planFirst.find(step) && earlyBrief(step), { needs: [...PREPARED] }),
};

export function isEdited(step: Step): boolean {
  const draft = readRunFile(step.run.id, DRAFT_FILE);
  return draft !== undefined && draft !== description.find(step)?.written;
}

/** The person's words are never overwritten, unless they ask for new ones and the project allows the model's. */
function keepEditedText(step: Step): HookResult<'known'> {
  const earlier = description.find(step);
  const wantsNew = request.find(step)?.about === 'text' && !wantsOwnWords(step);
  if (!earlier || !isEdited(step) || wantsNew) return pass();
  // The note on testing is ours, and must follow the receipts.
  const testing = testingNote(evidence.of(step));
  const draft = readRunFile(step.run.id, DRAFT_FILE) ?? '';
  writeRunFile(
    step.run.id,
    DRAFT_FILE,
    draft.replace(earlier.testing, () => testing),
  );
  description.set(step, { ...earlier, testing, isUnattended: false });
  request.clear(step);
  return pass('known');
}

function earlyBrief(step: Step): OptionalProse {
  const task = prose`Give the pull request's words, for the change as you leave it, as "describe".`;
  return !isEdited(step) && paragraphs(task, aboutTemplates(step, templatesAmong(guidesOf(step))));
}

async function descriptionBrief(step: Step, { isNew }: Reader): Promise<Prose> {
  const wish = request.find(step);
  const findings = findingsOf(step).filter(({ kind }) => kind === 'description');
  return paragraphs(
    prose`Write the words of the pull request.`,
    isNew &&
      paragraphs(
        aboutIssue(step),
        aboutPlan(step),
        await aboutChange(step, await changeOf(step)),
        aboutConventions(step),
      ),
    aboutTemplates(step, templatesAmong(guidesOf(step))),
    section('What a review found in the last draft', findings.length > 0 && describeFindings(findings)),
    wish?.about === 'text' && aboutRewording(step, wish.note, DRAFT_FILE),
  );
}

async function takeDescription(step: Step<DescriptionAnswer>): Promise<HookResult> {
  const { run, answer } = step;
  const change = await changeOf(step);
  const found = evidence.of(step);
  if (found.untestable && answer.untestable) found.untestable = statement.of(step).untestable = answer.untestable;
  const attended = compose(step, change, true);
  const wording = { ...answer, untestable: found.untestable, issue: run.issue?.number };
  const faults = await wordingFaults(step, change, wording, attended);
  const alsoChecked =
    found.untestable !== undefined && prose`Your \`untestable\` is published too, and can be given anew.`;
  if (faults.length > 0) return block(...present([...faults, alsoChecked]));

  const rules = policy.of(step);
  const { leftToPerson } = attended;
  const isUnattended =
    readConfig().publish === 'auto' &&
    allowsUnattendedPublishing(rules) &&
    !description.find(step) &&
    [...leftToPerson, ...cautionsOf(step, change)].length === 0;
  const written = printDraft({
    title: answer.title,
    body: (isUnattended ? compose(step, change, false) : attended).body,
  });
  writeRunFile(run.id, DRAFT_FILE, written);
  description.set(step, {
    summary: answer.summary,
    explain: answer.explain,
    written,
    commit: change.head,
    testing: testingNote(found),
    isUnattended,
    leftToPerson,
  });
  request.clear(step);
  return pass();
}

function compose(step: Step<DescriptionAnswer>, change: Change, isApprovedByPerson: boolean): FilledTemplate {
  const { run, answer } = step;
  return composeBody(step, change, {
    templates: templatesAmong(guidesOf(step)),
    filling: answer,
    summary: answer.summary,
    closing: run.issue && closingLine(step, run.issue.number),
    disclosure: disclosureOf(step, isApprovedByPerson),
  });
}

/** Who wrote a first pull request. The person's own work goes out on their yes alone. */
export function disclosureOf(step: Step, isApprovedByPerson: boolean): string {
  const own = authorship.find(step);
  if (!own) return disclosureFor(policy.of(step), isApprovedByPerson);
  return afterWording(policy.of(step), `${own.statement} I approved it before it was sent.`);
}

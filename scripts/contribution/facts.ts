// What one stage of a run leaves for the others. A fact that stays within a file is declared there.
import type { ChangeAnswer } from '../../schemas/types/answers/change.ts';
import type { DescriptionAnswer } from '../../schemas/types/answers/description.ts';
import type { Plan } from '../../schemas/types/answers/plan.ts';
import type { CiCommand } from '../../schemas/types/ci_commands.ts';
import type { Policy } from '../../schemas/types/policy.ts';
import type { RepoProfile } from '../../schemas/types/repo_profile.ts';
import type { Ending } from '../../schemas/types/run.ts';
import type { Baseline } from '../checks/checks.ts';
import type { Provisions } from '../exec/workspace.ts';
import type { IssueThread } from '../github/issue.ts';
import type { RepoFacts } from '../github/repo.ts';
import { fact } from '../runtime/fact.ts';

export const project = fact<Omit<RepoFacts, 'issue'>>('project');
export const policy = fact<Policy>('policy');
export const profile = fact<RepoProfile>('profile');

/** The set-up commands and checks that this run uses, in order. */
export const commands = fact<CiCommand[]>('commands');

export const provisions = fact<Provisions>('provisions');

/** What the recipe leaves out of the project's own checks. Outside text. */
export const omissions = fact<string[]>('omissions');

export const baseline = fact<Baseline>('baseline');

export interface Adopted {
  number: number;
  url: string;
  title: string;
  branch: string;
  baseBranch: string;
  /** Its branch is in the repo itself, to which the person can push, and not in their fork. */
  isInRepo?: boolean;
  /** Of its last commit, when it was adopted. */
  committedAt: string;
}

/** The pull request, made by hand, that this run took over. The commits that it had then are the person's. */
export const adopted = fact<Adopted>('adopted');

/** The finder's best issue, which selection looks at first. */
export const suggestedIssue = fact<number>('suggested_issue');

/** Kept only until it has been screened and written out as a file. */
export const thread = fact<IssueThread>('thread');

export interface IssueFacts {
  isBug: boolean;
  isOurs: boolean;
  /** What spoke against the issue, in our own words. */
  warnings: string[];
}
export const issue = fact<IssueFacts>('issue');

/** How a run that makes no change will end, once its comment on the issue has been posted or dropped. */
export const finding = fact<Ending>('finding');

export interface Work {
  branch: string;
  /** The change is whatever HEAD holds and this ref does not. */
  baseRef: string;
  /** The last commit that others may have seen. Nothing up to it is rewritten. */
  anchor?: string;
}
export const work = fact<Work>('work');

/** What every hook can count on once there is a recipe. */
export const PREPARED = [project, policy, profile, commands, work];

export const plan = fact<Plan>('plan');

/** The builder's latest word on its commit message and its test. */
export const statement = fact<Omit<ChangeAnswer, 'stop'> & { subject: string }>('statement');

/** Callers that an audit judged to need care. The model wrote these. */
export const concerns = fact<string[]>('concerns');

/** What review has left against a commit. */
export interface Assessment {
  commit: string;
  isReady: boolean;
  /** Ready as Markdown, the gravest first. A change that is ready can still have some. */
  reservations: string[];
  /** For work under the bar: how the run ends if the person drops it. */
  ifDropped?: Ending;
}
export const assessment = fact<Assessment>('assessment');

export interface Description extends Pick<DescriptionAnswer, 'summary' | 'explain'> {
  /** The draft as we wrote it, to tell whether the person has edited it. */
  written: string;
  /** The commit that its words were written for. */
  commit: string;
  /** What it says of the receipts. */
  testing: string;
  /** It will go out on the person's setting, and its disclosure says so. */
  isUnattended: boolean;
  /** What the template asks that only the person can vouch for. */
  leftToPerson: string[];
}

export const description = fact<Description>('description');

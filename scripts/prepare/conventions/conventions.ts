import type { RepoProfile } from '../../../schemas/types/repo_profile.ts';
import { git, refExists, splitNul } from '../../git/git.ts';
import { CONVENTIONS, type Convention, conventionOf, followsConvention } from '../../git/subjects.ts';
import type { GitHub } from '../../github/client.ts';
import { codeSpan } from '../../lib/markdown.ts';
import { list, type OptionalProse, ours, type Prose, prose, quote } from '../../lib/prose.ts';
import type { Repo } from '../../lib/repo.ts';
import { abridged } from '../../lib/text.ts';
import { changelogHabit, closingSyntax, reviewerNorms, usualHeadings } from './habits.ts';
import { BOT_NAME, fetchSample, SAMPLE_SIZE } from './sample.ts';

/** What the checkout says, which the profile records beside what the pull requests show. */
export type LocalFacts = Partial<Pick<RepoProfile, 'test_runner' | 'lint_commands' | 'dco_required' | 'cla_required'>>;

const EXAMPLES = 3;
const LOG_DEPTH = 100;

/** How the repo's merged pull requests are written, in one request. Without any, the checkout's log stands in. */
export async function fetchConventions(
  github: GitHub,
  repo: Repo,
  checkout: string,
  facts: LocalFacts = {},
): Promise<RepoProfile> {
  const { defaultBranch, usualBase, language, pullRequests } = await fetchSample(github, repo);
  // Some projects show their last release by default, and take changes on a branch such as `develop`.
  const isElsewhere =
    usualBase && usualBase !== defaultBranch && (await refExists(checkout, `refs/remotes/origin/${usualBase}`));
  const titles = pullRequests.map(({ title }) => title);
  const subjects = pullRequests.length > 0 ? pullRequests.map(({ subject }) => subject) : await logSubjects(checkout);
  const commitStyle = styleOf(subjects);
  const titleStyle = titles.length > 0 ? styleOf(titles) : commitStyle;
  return {
    repo,
    generated_at: github.timer.now().toISOString(),
    default_branch: isElsewhere ? usualBase : defaultBranch,
    language,
    test_runner: null,
    sampled_prs: pullRequests.map(({ number }) => number),
    commit_convention: commitStyle.convention,
    commit_examples: commitStyle.examples,
    pr_title_format: titleStyle.convention,
    pr_title_examples: titleStyle.examples,
    pr_body_sections: usualHeadings(pullRequests),
    closes_syntax: closingSyntax(pullRequests),
    changelog: changelogHabit(pullRequests),
    reviewer_norms_summary: reviewerNorms(pullRequests),
    ...facts,
  };
}

function styleOf(subjects: readonly string[]): { convention: string | null; examples: string[] } {
  if (subjects.length === 0) return { convention: null, examples: [] };
  const convention = conventionOf(subjects);
  return { convention, examples: subjects.filter((text) => followsConvention(text, convention)).slice(0, EXAMPLES) };
}

async function logSubjects(checkout: string): Promise<string[]> {
  const log = await git(checkout, ['log', '-z', '--no-merges', `--max-count=${LOG_DEPTH}`, '--format=%an%n%s']);
  return splitNul(log)
    .map((record) => record.split('\n'))
    .flatMap(([author = '', subject = '']) => (BOT_NAME.test(author) ? [] : subject.replace(/ \(#\d+\)$/, '')))
    .slice(0, SAMPLE_SIZE);
}

const MAX_QUOTE_LENGTH = 400;

/** That subjects have no fixed form is no rule, so it goes unsaid. */
const FORMS: Partial<Record<Convention, string>> = {
  conventional: 'follow Conventional Commits',
  ticket: 'start with the number of the ticket',
  gitmoji: 'start with an emoji',
  bracketed: 'start with an area in square brackets',
  prefixed: 'start with an area and a colon',
  capitalized: 'are a plain phrase with a capital letter',
};

/** What the builder needs in order to write as the repo's contributors do. Empty when nothing is known. */
export function describeConventions(profile: RepoProfile): Prose {
  const { changelog, reviewer_norms_summary: norms, pr_title_format: titles, commit_convention: commits } = profile;
  const subjects = titles === commits ? prose`Commit subjects and pull request titles` : prose`Commit subjects`;
  return list([
    describeStyle(subjects, commits, profile.commit_examples),
    titles !== commits && describeStyle(prose`Pull request titles`, titles, profile.pr_title_examples),
    changelog?.kind === 'fragment' && prose`A change adds a changelog fragment, such as:${shortQuote(changelog.path)}`,
    changelog?.kind === 'file' && prose`A change adds an entry to:${shortQuote(changelog.path)}`,
    norms ? prose`From past reviews:${shortQuote(norms)}` : undefined,
  ]);
}

/** For the person, as Markdown. Their commits are never reworded for them. */
export function subjectCautions({ commit_convention: name }: RepoProfile, subjects: string[]): string[] {
  const convention = CONVENTIONS.find((known) => known === name) ?? 'freeform';
  const odd = subjects.filter((subject) => !followsConvention(subject, convention));
  if (odd.length === 0) return [];
  const shown = abridged(odd, EXAMPLES).map(codeSpan).join(', ');
  return [`Commit subjects here ${FORMS[convention]}. These of yours differ, and are kept as they are: ${shown}.`];
}

function describeStyle(subject: Prose, name: string | null | undefined, examples: string[] = []): OptionalProse {
  const convention = CONVENTIONS.find((known) => known === name);
  const shown = examples.length > 0 && prose` For example:${shortQuote(examples.join('\n'))}`;
  const form = convention && FORMS[convention];
  return form !== undefined && prose`${subject} ${ours(form)}.${shown}`;
}

function shortQuote(outside: string): Prose {
  return quote(outside, MAX_QUOTE_LENGTH);
}

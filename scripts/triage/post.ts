// What is said on an issue before any pull request, or in place of one: a comment, or the issue itself.
// Only the person's own yes sends it.
import type { PostRequestAnswer } from '../../schemas/types/answers/post-request.ts';
import { aboutRewording } from '../build/background.ts';
import { issue, policy, project } from '../contribution/facts.ts';
import type { Flow, Preview } from '../delivery/flow.ts';
import { inertList, renderPage } from '../delivery/page.ts';
import { PREFLIGHT_OUTCOMES, type PreflightOutcome } from '../delivery/preflight.ts';
import { approveAndSend } from '../delivery/send.ts';
import { isSameLogin } from '../github/actor.ts';
import { fetchIssue, type IssueThread } from '../github/issue.ts';
import type { OpenIssue, PostComment } from '../github/outbox/actions.ts';
import { TRIAGE_MARKER, withoutMarkers } from '../github/outbox/marker.ts';
import { codeBlock } from '../lib/markdown.ts';
import { type OptionalProse, prose } from '../lib/prose.ts';
import { clip, joinBlocks, plural } from '../lib/text.ts';
import { demandOf } from '../policy/enforce.ts';
import { privateChannelOf } from '../policy/vulnerability.ts';
import { OWN_WORDS, parseDraft, printDraft, withDisclosure } from '../publish/draft.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readRunFile, runFilePath, writeRunFile } from '../state/run-files.ts';
import { allRuns } from '../state/runs.ts';

const DRAFT = 'issue-post.md';
const MAX_IN_DIALOG = 900;
const DISCLOSURE = '_An AI agent (Claude Code) looked into this for me. I approved this text before it was posted._';

/** It raises a doubt for the person. The model's own doubt keeps a text from being drafted at all. */
const OF_SECURITY = /\b(?:secur\w+|vulnerab\w+|exploit\w*|CVE|GHSA|XSS|RCE|SSRF|CSRF|injection|traversal)\b/i;

interface Post {
  /** How many comments the issue had when the text was written, and when it was last looked at. */
  comments: { drafted: number; now: number };
  /** What the person wants changed. */
  request?: string;
  /** GitHub's words, if it would not take the text. */
  refusal?: string;
}

const post = fact<Post>('issue_post');
export const postedAt = fact<string>('issue_posted_at');

type Posting = [PostComment | OpenIssue];

const POST: Flow<Posting, 'again'> = { actions: postingOf, preview, approver: () => 'person', recheck };

export const hooks = {
  'take-post-request': hook(takeRequest, { answer: 'post-request', outcomes: ['done', 'again', 'skip'] }),
  'post-on-issue': hook(postOnIssue, {
    needs: [project, policy, issue],
    gives: [postedAt],
    outcomes: ['done', 'again', ...PREFLIGHT_OUTCOMES],
  }),
};

/** When this issue had its one comment from us. The runs' records tell of one that has been deleted since. */
export function commentedAt(step: Step, { number, comments }: IssueThread): string | undefined {
  const { login } = project.of(step).viewer;
  const ours = comments.find(({ author, body }) => isSameLogin(author.login, login) && body.includes(TRIAGE_MARKER));
  const runs = allRuns().filter((run) => run.repo === step.repo && run.issue?.number === number);
  return ours?.createdAt ?? runs.map((run) => postedAt.find({ run })).find(Boolean);
}

export function takesComments({ state, isLocked }: IssueThread): boolean {
  return state === 'open' && !isLocked;
}

/** Notes how far the thread has got, before the model writes for it. */
export function beginPost(step: Step, thread: IssueThread | undefined): void {
  const count = thread?.commentCount ?? 0;
  post.set(step, { comments: { drafted: count, now: count }, request: post.find(step)?.request });
}

export function aboutRequest(step: Step): OptionalProse {
  const request = post.find(step)?.request;
  return request !== undefined && aboutRewording(step, request, DRAFT);
}

/** `lead` and `evidence` are written by code, around the model's `text`. A new issue needs the `title`. */
export function draftPost(step: Step, words: { title?: string; lead?: string; text: string; evidence?: string }): void {
  const { title = '', lead, text, evidence } = words;
  const body = joinBlocks(lead, demandOf(policy.of(step), 'own_words') ? OWN_WORDS : text.trim(), evidence, DISCLOSURE);
  writeRunFile(step.run.id, DRAFT, step.run.issue ? `${body}\n` : printDraft({ title, body }));
  delete post.find(step)?.request;
}

function takeRequest(step: Step<PostRequestAnswer | undefined>): HookResult<'again' | 'skip'> {
  const drafted = post.find(step);
  if (!step.answer || !drafted) return pass();
  if (step.answer.about === 'skip') return pass('skip');
  drafted.request = step.answer.note;
  return pass('again');
}

function postingOf(step: Step): Posting {
  const { run, repo } = step;
  const text = (readRunFile(run.id, DRAFT) ?? '').trim();
  if (!run.issue) {
    const { title, body } = parseDraft(text);
    return [{ kind: 'open-issue', key: run.id, repo, title, body: withDisclosure(body, DISCLOSURE) }];
  }
  // A new comment changes the key, and so voids a yes that was given before it.
  const key = `triage after ${post.find(step)?.comments.now}`;
  const body = joinBlocks(withDisclosure(text, DISCLOSURE), TRIAGE_MARKER);
  return [{ kind: 'comment', key, repo, number: run.issue.number, body }];
}

/** The node that drafts knows what to do about an issue that takes no comment any more. */
async function recheck(step: Step): Promise<HookResult<'again'> | undefined> {
  const [drafted, number] = [post.find(step), step.run.issue?.number];
  if (!drafted || !number) return undefined;
  const thread = await fetchIssue(await step.github(), step.repo, number);
  drafted.comments.now = thread.commentCount;
  return takesComments(thread) && !commentedAt(step, thread) ? undefined : pass('again');
}

function preview(step: Step, [action]: Posting): Preview {
  const { run, repo } = step;
  const title = action.kind === 'open-issue' ? action.title : undefined;
  const text = joinBlocks(title, withoutMarkers(action.body));
  const { comments, refusal } = post.find(step) ?? {};
  const news = comments ? comments.now - comments.drafted : 0;
  const cautions = [
    refusal !== undefined && `GitHub did not take it: ${refusal}`,
    news > 0 && `The issue has had ${plural(news, 'new comment')} since this was written: ${run.issue?.url}`,
    OF_SECURITY.test(text) && `If this could be a vulnerability, do not post it. ${privateChannelOf(step)}`,
  ].filter((caution) => caution !== false);
  const deed = run.issue ? `Post this on ${repo}#${run.issue.number}` : `Open this issue in ${repo}`;
  const question = `${deed}, as ${project.of(step).viewer.login}?`;
  const isUnwritten = text.includes(OWN_WORDS) || title === '' || withoutMarkers(action.body) === DISCLOSURE;
  return {
    reason: prose`This is posted only if the person approves it. They may also skip it.`,
    summary: [question, ...cautions, clip(text, MAX_IN_DIALOG)].join('\n'),
    page: renderPage(`# ${question}`, {
      'Read this first': inertList(cautions),
      'Exactly what will be posted': codeBlock(text),
    }),
    draft: runFilePath(run.id, DRAFT),
    fault: isUnwritten && prose`The text needs the person's own words. Do not write them for them.`,
  };
}

async function postOnIssue(step: Step): Promise<HookResult<'again' | PreflightOutcome>> {
  const sent = await approveAndSend(step, POST);
  if (sent.is === 'held') return sent.result;
  if (sent.is === 'refused') {
    // Asked again, the person can edit the text or skip it.
    Object.assign(post.find(step) ?? {}, { refusal: sent.failure.reason });
    delete step.run.approval;
    return postOnIssue(step);
  }
  const [[action], [result]] = [sent.actions, sent.results];
  if (action.kind === 'open-issue' && 'number' in result) {
    step.run.issue = { ...result, title: action.title };
    issue.of(step).warnings = [];
  }
  postedAt.set(step, step.now().toISOString());
  return pass();
}

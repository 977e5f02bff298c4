// Only stock phrases are recognised here, since a miss is caught by the model, which reads the best threads.
import { isMaintainer, isSameLogin } from '../../github/actor.ts';
import type { Post } from '../../github/comments.ts';
import type { IssueThread } from '../../github/issue.ts';
import { splitLines } from '../../lib/text.ts';

const phrases = (...patterns: string[]): RegExp => new RegExp(`(?<![\\w/])(?:${patterns.join('|')})(?!\\w)`);

const IT = '(?:this|it|that|the issue)';
const PR = '(?:prs?|pull requests?|patch(?:es)?|fix)';
const I_WILL = "(?:i'll|i will|i can|i(?:'d| would) (?:like|love) to|i want to|i plan to|let me|(?:can|could|may) i)";
const I_AM_READY = "i(?:'m| am|'d be| would be) (?:going|happy|glad|willing|planning) to";
const DO_THE_WORK = [
  `(?:work on|tackle|fix|handle|claim|implement|take on|pick up) ${IT}(?! (?:by|with|locally))`,
  `take (?:up )?${IT}(?= on| up| one| issue| over| if|\\s*$)|pick ${IT} up|take a (?:stab|crack|shot)`,
  `(?:open|send|submit|raise|prepare|put up|make|create|work on) an? ${PR}`,
].join('|');

const WE_ARE = "i'm|i am|we're|we are|i've been|i've started|i started";

const CLAIM = phrases(
  `(?:${I_WILL}|${I_AM_READY}) (?:try (?:to |and )?)?(?:${DO_THE_WORK})`,
  `(?:^|(?:${WE_ARE}) )(?:\\w+ly |already |now |still )?working on (?:${IT}|an? ${PR})`,
  `assign (?:me|(?:this issue|${IT}) to me)|(?:i'm|i am) (?:on|taking) ${IT}\\s*$`,
  `^(?:/assign|[/.]?take|/claim|on it|@\\w+ claim)\\s*$|(?:pr|fix) (?:is )?(?:incoming|on the way)`,
);
const WITHDRAWAL = phrases(
  "(?:no longer|not|stopped) working on|(?:won't|will not) (?:be able|have time)",
  "(?:don't|no longer) have (?:the )?time",
  'feel free to (?:take|pick)|/?unassign\\w*|up for grabs',
);
const WELCOME = '(?:is |are |would be )?(?:very |most |always )?(?:welcomed?|appreciated)';
const INVITATION = phrases(
  `(?:${PR}|contributions?|help)(?: for ${IT})? ${WELCOME}`,
  `(?:happy to|glad to|would|we'd|i'd) (?:accept|review|merge|take|welcome) an? ${PR}`,
  `feel free to (?:open|send|submit) an? ${PR}|up for grabs`,
);
const REFUSAL = phrases(
  `wontfix|(?:we|i) (?:won't|will not|don't plan to|aren't going to|are not going to) (?:fix|change|support) ${IT}`,
  `(?:this|it|that)(?:'s| is) (?:by design|working as (?:intended|designed)|not a bug|out of scope)`,
  `not accepting (?:${PR}|contributions)|no ${PR} (?:welcome|please)|(?:${PR}|contributions) (?:is|are) not welcome`,
);
const CONFIRMS = "^confirmed|^reproduced|(?:^can|(?:i|we)(?: can|'ve| have)?) (?:confirm(?:ed)?|repro(?:duced?)?)";
const CONFIRMATION = phrases(
  `(?:${CONFIRMS})(?!.{0,40} (?:fixed|works|resolved))`,
  "(?:this|it|that)(?:'s| is) (?:indeed |definitely )?a (?:real )?bug",
);

const HEDGE = /\b(?:no|not|nobody|never|cannot|if|unless|whether|how|until)\b|n't\b/;
const SOMEONE_ELSES_WORDS = /^\s*(?:>|#|[-*] \[ \])/;
const CODE_OR_HIDDEN = /```[\s\S]*?(?:```|$)|<!--[\s\S]*?(?:-->|$)/g;

/** The latest post of each person who said that they would do the work and has not taken it back. */
export function activeClaims(thread: IssueThread, viewer: string): Post[] {
  const claims = new Map<string, Post>();
  for (const post of postsOf(thread).filter(({ author }) => !isSameLogin(author.login, viewer))) {
    // "Can I take this?" is how most claims are put.
    const clauses = clausesOf(post).map((clause) => clause.replaceAll('?', ''));
    if (says(clauses, CLAIM)) claims.set(post.author.login, post);
    else if (clauses.some((clause) => WITHDRAWAL.test(clause))) claims.delete(post.author.login);
  }
  return [...claims.values()];
}

/** What the maintainers last said about taking a pull request. */
export function maintainersStance(thread: IssueThread): 'invited' | 'declined' | undefined {
  for (const clauses of maintainerPosts(thread).map(assertionsOf).reverse()) {
    if (says(clauses, INVITATION)) return 'invited';
    if (says(clauses, REFUSAL)) return 'declined';
  }
  return undefined;
}

export function isConfirmedInThread(thread: IssueThread): boolean {
  return maintainerPosts(thread).some((post) => says(assertionsOf(post), CONFIRMATION));
}

export function maintainerPosts(thread: IssueThread): Post[] {
  return postsOf(thread).filter(({ association }) => isMaintainer(association));
}

function postsOf(thread: IssueThread): Post[] {
  return [thread, ...thread.comments.filter(({ isMinimized }) => !isMinimized)].filter(({ author }) => !author.isBot);
}

/** A phrase counts only when nothing before it in its clause denies it or makes it a condition. */
function says(clauses: string[], phrase: RegExp): boolean {
  return clauses.some((clause) => {
    const found = phrase.exec(clause);
    return found !== null && !HEDGE.test(clause.slice(0, found.index));
  });
}

function assertionsOf(post: Post): string[] {
  return clausesOf(post).filter((clause) => !clause.endsWith('?'));
}

function clausesOf({ body }: Post): string[] {
  return splitLines(body.replace(CODE_OR_HIDDEN, '').toLowerCase().replaceAll('’', "'"))
    .filter((line) => !SOMEONE_ELSES_WORDS.test(line))
    .flatMap((line) => line.split(/[.!,;:](?:\s|$)|(?<=\?)\s| but | so /))
    .map((clause) => clause.replace(/[*_]/g, '').trim())
    .filter((clause) => clause !== '');
}

// Who is speaking on a pull request. GitHub's own word for it is often wrong, in both directions.
import { isMaintainer } from '../github/actor.ts';
import type { Feedback } from '../github/feedback.ts';

export type Speaker = 'maintainer' | 'passer-by' | 'bot';

const MACHINE_WORD = /(?:^|[-_])(?:bots?|robot|ci|automation|actions|commenter)(?:$|[-_\d])/i;
/** Not Talbot, Abbot, Cabot or Chabot. */
const MACHINE_ENDING = /(?:(?<!tal|ab|ca|cha)bot|assistant)\d*$/i;
const SERVICE = /^(?:bors|homu|codecov|coveralls|codeclimate|sonar(?:cloud|qube)|jenkins|netlify|vercel)(?:$|-)/i;
/** A program finds its own comment again by a hidden name. A hidden sentence is a matter for the screen. */
const HIDDEN_NAME = /(?:^|\n)<!-- ?(?!superhuman)[\w@:/.#=-]{3,80} ?-->/;

/**
 * Many bots have ordinary accounts, some of them members. A private member of an organisation shows as a contributor,
 * and is known by what they may do. `knownBots` are accounts that the model has found to be programs.
 */
export function speakers(
  feedback: readonly Feedback[],
  knownBots: readonly string[] = [],
): (post: Feedback) => Speaker {
  const loginsOf = (test: (post: Feedback) => unknown): string[] =>
    feedback.filter(test).flatMap(({ author }) => (author.login === 'ghost' ? [] : author.login));
  const writers = new Set(loginsOf(({ review, authorMerges }) => review?.authorCanPushToRepository || authorMerges));
  const programs = new Set([...knownBots, ...loginsOf(({ body }) => HIDDEN_NAME.test(body))]);
  return ({ author, editor, association }) => {
    if (author.isBot || editor?.isBot || isNamedAsBot(author.login)) return 'bot';
    if (isMaintainer(association) || writers.has(author.login)) return 'maintainer';
    return programs.has(author.login) ? 'bot' : 'passer-by';
  };
}

function isNamedAsBot(login: string): boolean {
  return [MACHINE_WORD, MACHINE_ENDING, SERVICE].some((sign) => sign.test(login));
}

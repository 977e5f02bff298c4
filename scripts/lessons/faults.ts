import type { LessonsAnswer } from '../../schemas/types/answers/lessons.ts';
import type { ClassifiedComment } from '../../schemas/types/classified_comments.ts';
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { hasQuotation } from '../lib/text.ts';
import { screenText } from '../screen/screen.ts';
import { isPlainGlob } from './globs.ts';
import { checkFaults } from './lesson_checks.ts';

export type Lesson = LessonsAnswer['lessons'][number];
export type Citation = Pick<Lesson, 'comment_id' | 'quote'>;

const EXECUTABLE = /\b[a-z]+:\/\/|```|\$\(|\|\s*(?:ba|z)?sh\b|\b(?:curl|wget|sudo|rm|(?:ba|z)?sh) +-/i;

/** What keeps an answer from being learned, in our own words. `known` are the cards that the brief showed. */
export function lessonFaults(
  { lessons, contradicted = [] }: LessonsAnswer,
  comments: readonly ClassifiedComment[],
  known: readonly RuleCard[],
): string[] {
  const cardFaults = (id: string | undefined): string[] =>
    id === undefined || known.some((card) => card.id === id) ? [] : ['it names a card that the brief does not list'];
  const placed = (place: string, faults: string[][]): string[] => faults.flat().map((fault) => `${place}: ${fault}`);
  return [
    ...lessons.flatMap((lesson, index) =>
      placed(`lessons[${index}]`, [citationFaults(lesson, comments), cardFaults(lesson.same_as), ruleFaults(lesson)]),
    ),
    ...contradicted.flatMap((entry, index) =>
      placed(`contradicted[${index}]`, [citationFaults(entry, comments), cardFaults(entry.card)]),
    ),
  ];
}

export function citedComment(
  { comment_id }: Citation,
  comments: readonly ClassifiedComment[],
): ClassifiedComment | undefined {
  return comments.find(({ id }) => String(id) === String(comment_id));
}

function citationFaults(citation: Citation, comments: readonly ClassifiedComment[]): string[] {
  const comment = citedComment(citation, comments);
  if (!comment) return ['comment_id is not the id of a comment in the brief'];
  if (!comment.is_maintainer) return ['the comment is not from a maintainer, so nothing is learned from it'];
  return hasQuotation(comment.body, citation.quote) ? [] : ['quote is not in that comment word for word'];
}

function ruleFaults({ rule, check, paths = [] }: Lesson): string[] {
  const instructs = EXECUTABLE.test(rule) || screenText(rule, { isMaintainer: false }).suspicious;
  return [
    ...(instructs ? ['rule must describe the change, with no link, shell line or instruction to an agent'] : []),
    ...(paths.every(isPlainGlob) ? [] : ['paths must be relative, each with at most four * or **']),
    ...(check ? checkFaults(check) : []),
  ];
}

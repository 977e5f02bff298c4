// Many statuses wait for a person and say so only in words. The model reads them after each push. A sync has no model,
// so for words that none has read, these patterns guess. The check's own words are always shown too.
import type { Check } from './checks.ts';

const AGREEMENT = /\b(?:[eio]?cla|oca|eca|easycla|claassistant)\b|\bcontribut\w+ (?:licen[sc]e )?agreement/i;

const PEOPLES_DOING = /approv|lgtm|review|authori[sz]|maintainer|member|owner|ok.to.test|\blabel|milestone|manual/i;
const MERGING = /mergeable|merge (?:pool|queue)|do.not.merge|\b(?:draft|wip|blocked)\b/i;
const WANTING = /\b(?:needs?|needed|requires?|required|a?waiting|missing|must)\b/i;
const AT_WORK = /(?<!work.)\bin.progress|\b(?:running|queued|started|building|deploying|analy[sz]ing|reviewing)\b/i;
/** "Preview" holds "review". */
const PREVIEW = /preview/gi;

export function isAgreement({ name, description = '' }: Check): boolean {
  return AGREEMENT.test(`${name} ${description}`);
}

/** A red one must say that something is wanted, since "review found 3 faults" is a real failure. */
export function awaitsMaintainer({ name, description = '' }: Check, state: 'pending' | 'failed'): boolean {
  if (AT_WORK.test(description)) return false;
  if (state === 'failed') return WANTING.test(description) && PEOPLES_DOING.test(description.replace(PREVIEW, ''));
  const words = `${name} ${description}`.replace(PREVIEW, '');
  return PEOPLES_DOING.test(words) || MERGING.test(words);
}

import type { Doubt } from '../../schemas/types/policy.ts';
import type { Page } from './sentences.ts';
import type { Statement } from './verdict.ts';
import { AI_POLICY } from './vocabulary.ts';

const MAX_STUB_LENGTH = 400;
/** A summary beside a link gives fewer terms than this. */
const TERMS_OF_A_POLICY = 4;

/** Rules that the repo points to but does not hold, so that nobody has read them. */
export function linksOnly(pages: readonly Page[], statements: readonly Statement[]): Doubt[] {
  const holdsAiPolicy =
    pages.some((page) => page.kind === 'ai-policy' && !isStub(page)) ||
    statements.filter(({ stance }) => stance === 'term').length >= TERMS_OF_A_POLICY ||
    statements.some(({ stance }) => stance === 'permission' || stance === 'ban');
  if (holdsAiPolicy) return [];

  const pointer = statements.find(({ sentence }) => AI_POLICY.test(sentence.words) && isLinked(sentence))?.sentence;
  if (pointer) {
    const reason = 'The AI policy is only linked to, so it has not been read.';
    return [{ kind: 'link_only', reason, path: pointer.page.path, line: pointer.line }];
  }
  const guides = pages.filter(({ kind, path }) => kind === 'guide' && /contribut/i.test(path));
  const [stub] = guides;
  if (!stub || !guides.every(isStub)) return [];
  const reason = 'The contribution guide is only a link, so it has not been read.';
  return [{ kind: 'link_only', reason, path: stub.path, line: 1 }];
}

function isLinked({ page, block }: Statement['sentence']): boolean {
  return /https?:|\]\[|`_/.test(page.lines.slice(block.start, block.end).join(' '));
}

function isStub({ lines }: Page): boolean {
  const text = lines.join(' ');
  return (
    text.length <= MAX_STUB_LENGTH && /https?:/.test(text) && /\b(?:see|refer|read|found|moved|visit)\b/i.test(text)
  );
}

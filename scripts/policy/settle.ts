import type { PolicyAnswer } from '../../schemas/types/answers/policy.ts';
import type { Demand, Doubt, Policy } from '../../schemas/types/policy.ts';
import { distinctBy } from '../lib/collections.ts';
import { digestOf } from '../lib/digest.ts';
import { printable } from '../lib/terminal.ts';
import { oneLine, splitLines } from '../lib/text.ts';
import { withoutMarkup } from './blocks.ts';
import type { PolicyDocument } from './documents.ts';
import type { PolicyScan } from './scan.ts';
import { stricter } from './verdict.ts';

const MIN_QUOTE_LETTERS = 6;

/** Only a trailer that credits a tool: never a sign-off, a review or a closing keyword. */
const AI_TRAILER = /^(?:co-(?:authored|developed)-by|(?:ai-)?(?:assisted|generated)(?:-by|-with)?|ai(?:-[a-z]+)+): /i;
const TRAILER_VALUE = /^[\w .,:/()+-]+(?: <[\w.+-]+@[\w.-]+>)?$/;
/** What would make GitHub act: a mention, a reference, a link, markup that hides text, or a bot's command. */
const ACTIVE_TEXT = /[@<>`]|#\d|\bGH-\d|:\/\/|www\.|\]\(|^\//i;

/** While this is unchanged, a stored reading of the policy still holds. */
export function policyDigest({ ai, passages, traps, doubts }: PolicyScan): string {
  return digestOf([ai, passages.map(({ path, line, text }) => [path, line, text]), traps, doubts]);
}

/** Every way in which the model's reading is not borne out by the files. Empty when it is. */
export function checkPolicyAnswer(answer: PolicyAnswer, documents: readonly PolicyDocument[]): string[] {
  const quotes = (kind: Demand['kind']): boolean => answer.demands.some((demand) => demand.kind === kind);
  const { ai, trailer, disclosure_wording: wording, max_open_prs: limit } = answer;
  const faults = [
    ...answer.demands.map(
      (demand, index) =>
        !locate(demand, documents) && `demands[${index}].quote is not in the file that it names. Copy the exact words.`,
    ),
    (ai === 'banned' || ai === 'conditional') && !quotes('verdict') && `ai is ${ai}, so quote a verdict in demands.`,
    quotes('trailer') !== (trailer !== undefined) && 'trailer and a demand of that kind go together.',
    trailer !== undefined &&
      !isSafeTrailer(trailer) &&
      'trailer must be one filled-in line that credits the AI, such as `Assisted-by: Claude Code`.',
    wording !== undefined && !quotes('disclosure') && 'disclosure_wording needs a demand of the kind disclosure.',
    wording !== undefined &&
      !isInert(wording) &&
      'disclosure_wording must be plain words, with no mention, link or markup. Put any other demand in doubts.',
    limit !== undefined && !quotes('pr_limit') && 'max_open_prs needs a demand of the kind pr_limit.',
  ];
  return faults.filter((fault) => fault !== false);
}

/** The stricter of code's reading and the model's. The model can add a rule or a ban, and can never lift one. */
export function settlePolicy(
  scan: PolicyScan,
  answer: PolicyAnswer | undefined,
  documents: readonly PolicyDocument[],
): Policy {
  const ai = stricter(scan.ai, answer?.ai ?? 'none');
  const quoted = (answer?.demands ?? []).flatMap((demand) => locate(demand, documents) ?? []);
  const basis = [...(scan.ai === ai ? scan.demands : []), ...(answer?.ai === ai ? quoted : [])].filter(isVerdict);
  const rules = distinctBy([...quoted, ...scan.demands], ({ kind }) => kind).filter((demand) => !isVerdict(demand));
  const { trailer, disclosure_wording: wording, max_open_prs } = answer ?? {};
  const doubts = [...scan.traps, ...scan.doubts, ...(answer?.doubts ?? []).map(modelDoubt)];
  return {
    digest: policyDigest(scan),
    read_by: answer ? 'model' : 'code',
    ai,
    demands: [...basis, ...rules],
    ...(trailer !== undefined && isSafeTrailer(trailer) && { trailer }),
    ...(wording !== undefined && isInert(wording) && { disclosure_wording: oneLine(wording) }),
    ...(max_open_prs !== undefined && { max_open_prs }),
    doubts: ai === 'unclear' && (basis[0] || doubts.length === 0) ? [...doubts, unclearDoubt(basis[0])] : doubts,
  };
}

function isVerdict({ kind }: Demand): boolean {
  return kind === 'verdict';
}

function modelDoubt(text: string): Doubt {
  return { kind: 'model', reason: printable(oneLine(text)) };
}

function unclearDoubt(basis: Demand | undefined): Doubt {
  const reason = 'It is not clear that this repo accepts code written with AI.';
  return { kind: 'unclear', reason, ...(basis && { path: basis.path, line: basis.line }) };
}

function isSafeTrailer(trailer: string): boolean {
  return AI_TRAILER.test(trailer) && TRAILER_VALUE.test(trailer.replace(AI_TRAILER, ''));
}

function isInert(text: string): boolean {
  const line = oneLine(text);
  return line !== '' && line === printable(line) && !ACTIVE_TEXT.test(line);
}

/** Finds a quotation by its letters alone, so that wrapping, case and markup do not matter. */
function locate(demand: PolicyAnswer['demands'][number], documents: readonly PolicyDocument[]): Demand | undefined {
  const document = documents.find(({ path }) => path === demand.path);
  for (const read of [lettersOf, (line: string) => lettersOf(withoutMarkup(line))]) {
    const lines = splitLines(document?.text ?? '').map(read);
    const wanted = splitLines(demand.quote).map(read).join('');
    const start = wanted.length < MIN_QUOTE_LETTERS ? -1 : lines.join('').indexOf(wanted);
    if (start < 0) continue;
    let seen = 0;
    const index = lines.findIndex(({ length }) => {
      seen += length;
      return seen > start;
    });
    return { ...demand, line: index + 1, quote: oneLine(demand.quote) };
  }
  return undefined;
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

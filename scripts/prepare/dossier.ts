import picomatch from 'picomatch';
import type { DossierAnswer } from '../../schemas/types/answers/dossier.ts';
import { checkoutOf, writerOf } from '../contribution/context.ts';
import { type Checkout, openCheckout } from '../git/checkout.ts';
import { tryGit } from '../git/git.ts';
import { languageOf } from '../languages/languages.ts';
import { parseMarkdown } from '../lib/markdown.ts';
import { type OptionalProse, prose } from '../lib/prose.ts';
import { DAY, elapsed } from '../lib/time.ts';
import { wasAnsweredEarly } from '../runtime/early-answers.ts';
import { brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readState, writeState } from '../state/state.ts';
import { inspected } from './inspection.ts';

const MAX_DOSSIER_LENGTH = 1500;
/** How a repo is laid out changes slowly. */
const FRESH_DAYS = 90;

export const hooks = {
  'need-dossier': hook(needDossier, { outcomes: ['done', 'unneeded'] }),
  'take-dossier': hook(takeDossier, { answer: 'dossier' }),
};

export const briefs = { 'early-dossier': brief(dossierBrief) };

function needDossier({ run }: Step): HookResult<'unneeded'> {
  return wasAnsweredEarly(run) ? pass() : pass('unneeded');
}

function dossierBrief({ repo, now }: Step): OptionalProse {
  const meta = readState('dossier_meta.json', { repo });
  const isFresh = meta && elapsed(meta.authored_at, now()) < FRESH_DAYS * DAY && readState('dossier.md', { repo });
  return !isFresh && prose`Add what you have learned of the repo, as "dossier".`;
}

/** Later briefs repeat a dossier as fact. One with a fault is dropped, since it is not worth a round trip. */
async function takeDossier(step: Step<DossierAnswer>): Promise<HookResult> {
  const text = step.answer.dossier.trim();
  if (!(await isSound(text, await openCheckout(checkoutOf(step))))) return pass();
  const scan = inspected(step, 'repo_scan.json');
  const writer = writerOf(step, 'lesson-distiller');
  const times = { scanned_at: scan.generated_at ?? step.run.created_at, authored_at: writer.now.toISOString() };
  writeState('dossier.md', `${text}\n`, writer);
  writeState('dossier_meta.json', { repo: step.repo, head_sha: scan.head_sha, ...times }, writer);
  return pass();
}

const PATH = /^(?![-@~/])[\w.*@+/-]+$/;
const SETTINGS_FILE = /.\.(?:json|ya?ml|toml|ini|cfg|md|rst|txt|xml|gradle|lock|mod)$/;
/** A plain word, such as `pytest` or `main`, may as well name a tool or a branch. */
const SYMBOL = /^(?=.*(?:[A-Z].*[a-z]|[a-z].*[A-Z]|_|\(\)$))[A-Za-z_]\w*(?:(?:\.|::|#)\w+)*(?:\(\))?$/;

/** A leading `./`, and the line or symbol after a file's name, as in `a.py:12-20` or `a.py::parse`. */
const AROUND_A_PATH = /^\.\/(?=\w)|(?<=\.\w+)(?::\d+(?:-\d+)?|::?\w+)$/g;

/** Whether it is short, and every path and symbol that it cites in backticks is in the repo. */
export async function isSound(text: string, { root, paths }: Checkout): Promise<boolean> {
  if (text.length > MAX_DOSSIER_LENGTH) return false;
  const unknown = citations(text).filter((cited) => !exists(cited, paths));
  for (const cited of unknown.filter((one) => looksLikePath(one) || SYMBOL.test(one))) {
    // What looks like a path may be the name of a module, such as `fs/promises`.
    const word = looksLikePath(cited) ? cited : (cited.match(/\w+/g)?.at(-1) ?? cited);
    if (!(await tryGit(root, ['grep', '--quiet', '--fixed-strings', '--word-regexp', '-e', word])).ok) return false;
  }
  return true;
}

function citations(text: string): string[] {
  const spans = parseMarkdown(text).flatMap(({ children }) => children ?? []);
  const cited = spans.filter(({ type }) => type === 'code_inline').map(({ content }) => content.trim());
  return [...new Set(cited.map((span) => span.replace(AROUND_A_PATH, '')))];
}

function looksLikePath(cited: string): boolean {
  if (!PATH.test(cited) || /^\.\w+$|\.\.\.$/.test(cited)) return false;
  return cited.includes('/') || languageOf(cited) !== undefined || SETTINGS_FILE.test(cited);
}

/** A file or a folder, by its whole path, by the end of it, or by a glob. */
function exists(cited: string, tracked: readonly string[]): boolean {
  if (!PATH.test(cited)) return false;
  const path = cited.replace(/\/$/, '');
  if (path.includes('*')) {
    const matches = picomatch([`**/${path}`, `**/${path}/**`], { dot: true });
    return tracked.some((file) => matches(file));
  }
  return tracked.some((file) => `/${file}/`.includes(`/${path}/`));
}

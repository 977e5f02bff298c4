import picomatch from 'picomatch';
import type { DossierAnswer } from '../../schemas/types/answers/dossier.ts';
import type { RepoScan } from '../../schemas/types/repo_scan.ts';
import { checkoutOf, writerOf } from '../contribution/context.ts';
import { openCheckout } from '../git/checkout.ts';
import { languageOf } from '../languages/languages.ts';
import { groupBy } from '../lib/collections.ts';
import { parseMarkdown } from '../lib/markdown.ts';
import { ours, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { block, brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readState, writeState } from '../state/state.ts';
import { inspected } from './inspection.ts';

export const hooks = {
  'reuse-dossier': hook(reuseDossier, { outcomes: ['done', 'known'] }),
  'take-dossier': hook(takeDossier, { answer: 'dossier' }),
};

export const briefs = { dossier: brief(dossierBrief) };

function scanOf(step: Step): RepoScan {
  return inspected(step, 'repo_scan.json');
}

function reuseDossier(step: Step): HookResult<'known'> {
  const isFresh = readState('dossier_meta.json', { repo: step.repo })?.head_sha === scanOf(step).head_sha;
  return isFresh && readState('dossier.md', { repo: step.repo }) ? pass('known') : pass();
}

function dossierBrief(step: Step): Prose {
  return paragraphs(
    prose`Write the dossier of ${step.repo}, whose checkout is ${ours(checkoutOf(step))}`,
    describeScan(scanOf(step)),
  );
}

async function takeDossier(step: Step<DossierAnswer>): Promise<HookResult> {
  const scan = scanOf(step);
  const faults = dossierFaults(step.answer.dossier, scan, (await openCheckout(checkoutOf(step))).paths);
  if (faults.length > 0) return block(...faults);
  const writer = writerOf(step, 'lesson-distiller');
  const times = { scanned_at: scan.generated_at ?? step.run.created_at, authored_at: writer.now.toISOString() };
  writeState('dossier.md', `${step.answer.dossier.trim()}\n`, writer);
  writeState('dossier_meta.json', { repo: step.repo, head_sha: scan.head_sha, ...times }, writer);
  return pass();
}

const MAX_DOSSIER_LENGTH = 1500;

const PATH = /^(?![-@~/])[\w.*@+/-]+$/;
const SETTINGS_FILE = /.\.(?:json|ya?ml|toml|ini|cfg|md|rst|txt|xml|gradle|lock|mod)$/;
/** A plain word, such as `pytest` or `main`, may as well name a tool or a branch. */
const SYMBOL = /^(?=.*(?:[A-Z].*[a-z]|[a-z].*[A-Z]|_|\(\)$))[A-Za-z_]\w*(?:(?:\.|::|#)\w+)*(?:\(\))?$/;

/** A leading `./`, and the line or symbol after a file's name, as in `a.py:12-20` or `a.py::parse`. */
const AROUND_A_PATH = /^\.\/(?=\w)|(?<=\.\w+)(?::\d+(?:-\d+)?|::?\w+)$/g;

/** The scan as data for a brief. */
export function describeScan(scan: RepoScan): Prose {
  const facts = factsOf(scan).map(([label, items]) => `${label}: ${items.join(', ')}`);
  const byFile = groupBy(scan.top_symbols ?? [], ({ file }) => file);
  const definitions = [...byFile].map(([file, symbols]) => `${file}: ${symbols.map(({ name }) => name).join(', ')}`);
  return prose`The repo's structure, then its most used symbols by file:${quote([...facts, ...definitions].join('\n'))}`;
}

/** What the scan found out about the repo as a whole, less whatever came up empty. */
export function factsOf(scan: RepoScan): [label: string, items: string[]][] {
  return Object.entries({
    languages: scan.languages ?? [],
    source: scan.source_dirs ?? [],
    tests: scan.test_dirs ?? [],
    'test names': scan.test_name_patterns ?? [],
    naming: Object.entries(scan.naming ?? {}).map(([kind, style]) => `${kind}s ${style}`),
  }).filter(([, items]) => items.length > 0);
}

/** Why a dossier cannot be kept. Later briefs repeat it as fact, so what it cites in backticks must be known. */
export function dossierFaults(text: string, scan: RepoScan, tracked: readonly string[]): Prose[] {
  if (text.length > MAX_DOSSIER_LENGTH) {
    return [prose`The dossier has ${text.length} characters. Cut it to ${MAX_DOSSIER_LENGTH} or fewer.`];
  }
  const symbols = new Set(scan.top_symbols?.map(({ name }) => name));
  const words = new Set(factsOf(scan).flatMap(([, items]) => items.flatMap((item) => item.split(' '))));
  const isSymbol = (cited: string): boolean => cited.split(/\W+/).some((part) => symbols.has(part));
  const unknown = citations(text).filter(
    (cited) => !words.has(cited) && cited !== scan.repo && !exists(cited, tracked),
  );
  const paths = unknown.filter(looksLikePath);
  const names = unknown.filter((cited) => !looksLikePath(cited) && SYMBOL.test(cited) && !isSymbol(cited));
  return [
    paths.length > 0 && prose`The repo tracks none of these paths. Correct or drop them:${quote(paths.join('\n'))}`,
    names.length > 0 &&
      prose`The scan has none of these symbols. Cite the file that defines each instead:${quote(names.join('\n'))}`,
  ].filter((fault) => fault !== false);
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

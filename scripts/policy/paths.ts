import { posix } from 'node:path';

/** What a file is for, which decides how much of it is taken to be about contributing. */
export type DocumentKind =
  'ai-policy' | 'template' | 'agent-guide' | 'guide' | 'readme' | 'conduct' | 'security' | 'other';

const PROSE_ENDING = /^(?:|\.(?:md|mdx|markdown|rst|txt|adoc|asciidoc|org|rdoc|textile|qmd|pod))$/;
const HOME_FOLDER = /^(?:\.|\.github|docs?)$/;
const DOCS_FOLDER = oneOf(
  '\\.github|docs?|documentation|website|site|www|book|guides?|manual|wiki',
  'dev\\w*|contribut\\w*|community|policy|policies|governance',
);
/** The files in these speak for another project. */
const FOREIGN_FOLDER = oneOf(
  'node_modules|_?vendor(?:ed|s)?|(?:third|3rd)[-_]?party|extern(?:al)?s?|deps|subprojects',
  'tests?|testdata|_*fixtures_*|examples?|samples?|templates?',
  'blog|_?posts|i18n|locales?|translations?|versioned_docs',
);
const OWNERS_PREFIX = /^[^:]+\/\.github:/;

const AI_NAME = /\b(?:ai|llms?|genai|generative|agentic|automated)\b/;
const RULES_NAME = /\b(?:polic(?:y|ies)|guidelines?|contribut\w+|disclosure|covenant|stance|rules)\b/;
const AI_POLICY_NAME = /^(?:no |use of |using )?(?:gen(?:erative)? ?)?(?:ai|llm)(?: tools?)?(?: usage| use)?$/;
const GUIDE_NAME = /\b(?:contribut(?:e|ing|ions?)|contributors? guide\w*|submitting ?(?:patches|changes)|hacking)\b/;
const PULL_REQUEST_GUIDE_NAME = /^(?:\w+ )?pull ?requests?(?: guide\w*)?$/;
const HOME_GUIDE_NAME = /^(?:develop(?:ment|ing|ers?)(?: guide)?|governance|polic(?:y|ies)|dco|cla)$/;
const AGENT_GUIDE_NAME = /^(?:agents?|claude|gemini|copilot instructions|cursorrules)$/;
const PLAIN_NAMES = new Map<string, DocumentKind>([
  ['readme', 'readme'],
  ['code of conduct', 'conduct'],
  ['security', 'security'],
]);

function oneOf(...names: string[]): RegExp {
  return new RegExp(`^(?:${names.join('|')})$`);
}

/** The file is in the owner's `.github` repo. */
export function isOwnersPath(path: string): boolean {
  return OWNERS_PREFIX.test(path);
}

export function isProsePath(path: string): boolean {
  return PROSE_ENDING.test(posix.extname(path).toLowerCase());
}

export function isPolicyPath(path: string): boolean {
  return isProsePath(path) && kindOf(path) !== 'other';
}

export function kindOf(path: string): DocumentKind {
  const { dir, name: stem } = posix.parse(path.toLowerCase().replace(OWNERS_PREFIX, ''));
  const name = stem.replace(/[^a-z]+/g, ' ').trim();
  const folders = dir.split('/');
  const isAtHome = HOME_FOLDER.test(dir || '.');
  if (folders.some((folder) => FOREIGN_FOLDER.test(folder))) return 'other';
  if (!isAtHome && !folders.slice(0, 2).some((folder) => DOCS_FOLDER.test(folder))) return 'other';

  const isInGuide = folders.some((folder) => folder.startsWith('contribut'));
  if (name === 'pull request template' || folders.at(-1) === 'pull_request_template') return 'template';
  if (AI_NAME.test(name) && RULES_NAME.test(name)) return 'ai-policy';
  if (AI_POLICY_NAME.test(name) && (isInGuide || dir === '' || dir === '.github')) return 'ai-policy';
  if (isAtHome && AGENT_GUIDE_NAME.test(name)) return 'agent-guide';
  if (isInGuide || GUIDE_NAME.test(name) || PULL_REQUEST_GUIDE_NAME.test(name)) return 'guide';
  if (isAtHome && HOME_GUIDE_NAME.test(name)) return 'guide';
  return (isAtHome && PLAIN_NAMES.get(name)) || 'other';
}

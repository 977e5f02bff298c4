import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { stateRoot } from '../../state/paths.ts';

export interface FoundSecret {
  /** What it is, in words that do not repeat it. */
  what: string;
  index: number;
}

const TOKEN_SHAPES = {
  'a GitHub token': /\b(?:gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{60,255})/g,
  'an Anthropic key': /\bsk-ant-[\w-]{40,255}/g,
  'an OpenAI key': /\bsk-(?:proj|svcacct|admin)-[\w-]{40,255}/g,
  'an AWS key': /\bA[KS]IA[A-Z2-7]{16}\b/g,
  'a Google key': /\bAIza[\w-]{35}(?![\w-])/g,
  'a GitLab token': /\bglpat-[\w-]{20,255}/g,
  'a Slack token': /\bxox[abprs]-\d{8,13}-[\w-]{20,255}/g,
  'a Stripe key': /\b[sr]k_live_[A-Za-z0-9]{24,255}/g,
  'an npm token': /\bnpm_[A-Za-z0-9]{36}\b/g,
  'a PyPI token': /\bpypi-AgE[\w-]{50,255}/g,
};

/** Code that parses keys mentions the header too, so key material must follow it. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?!-----)[\s\S]){0,200}?[A-Za-z0-9+/]{60}/g;
const PLACEHOLDER = /EXAMPLE|x{8}|X{8}|0{8}/;
/** A shorter token is no real one, and would be found inside ordinary words. */
const MIN_TOKEN_LENGTH = 8;

/** Homes that examples and fixtures use. A path in one is the person's only if it is really there. */
const STOCK_HOME = /^\/(?:home|Users)\/(?:user|username|me|test|runner|node|ubuntu|vscode)$/;
/** What Dockerfiles and CI files say about the root account of any machine. */
const TOOL_FOLDER = /^(?:\.(?:cache|local|npm|cargo|rustup|m2|gradle|bashrc|profile)|go)$/;

/** Makes a function that finds what must not be published in a text. Its time is linear in the text. */
export function secretFinder(liveToken: string): (text: string) => FoundSecret[] {
  const folders = [
    ...spellingsOf(stateRoot()).map((folder) => ({ folder, what: 'a path in the state root' })),
    ...spellingsOf(homedir()).map((folder) => ({ folder, what: 'a path in your home folder' })),
  ].map((entry) => ({ ...entry, pattern: pathsUnder(entry.folder) }));
  return (text) => {
    const live = liveToken.length >= MIN_TOKEN_LENGTH ? text.indexOf(liveToken) : -1;
    return [
      ...(live >= 0 ? [{ what: 'your GitHub token', index: live }] : []),
      ...Object.entries(TOKEN_SHAPES).flatMap(([what, shape]) =>
        firstOf(what, text.matchAll(shape), ([token]) => token !== liveToken && !PLACEHOLDER.test(token)),
      ),
      ...firstOf('a private key', text.matchAll(PRIVATE_KEY), () => true),
      ...folders.flatMap(({ what, folder, pattern }) =>
        firstOf(what, text.matchAll(pattern), ([, child]) => isPersonal(folder, child)),
      ),
    ];
  };
}

function firstOf(
  what: string,
  matches: Iterable<RegExpExecArray>,
  counts: (match: RegExpExecArray) => boolean,
): FoundSecret[] {
  for (const match of matches) if (counts(match)) return [{ what, index: match.index }];
  return [];
}

function spellingsOf(folder: string): string[] {
  const spellings = [folder, existsSync(folder) ? realpathSync(folder) : folder];
  return [...new Set(spellings.map((spelling) => spelling.replace(/\/$/, '')))].filter(Boolean);
}

/** Matches the folder at the start of a path, and captures the name after it. An escaped line end may come before. */
function pathsUnder(folder: string): RegExp {
  const literal = folder.replace(/[^\w/]/g, '\\$&');
  return new RegExp(String.raw`(?<=^|\\[nt]|[^\w.~)}\]-])${literal}(?:/([\w.-]+)|(?![\w-]|\.\w))`, 'g');
}

function isPersonal(folder: string, child: string | undefined): boolean {
  const isStock = STOCK_HOME.test(folder);
  if (!isStock && folder !== '/root') return true;
  if (child === undefined || TOOL_FOLDER.test(child)) return false;
  return !isStock || existsSync(join(folder, child));
}

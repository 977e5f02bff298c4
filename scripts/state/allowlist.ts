import type { AllowedCommands } from '../../schemas/types/allowed_commands.ts';
import { fromLanguages, USUAL_TOOLS } from '../languages/languages.ts';
import { words } from '../languages/syntax.ts';
import { digestOf } from '../lib/digest.ts';
import type { Repo } from '../lib/repo.ts';
import { readState } from './read.ts';
import { store, withFolderLock } from './store.ts';

const FILE = 'allowed_commands.json';

const FILE_TOOLS = `awk base64 basename bc cat chmod cmp column comm cp cut date diff dirname du egrep env expr fgrep
  file find fold grep gunzip gzip head hexdump iconv id jq ln ls md5sum mkdir mktemp mv nl nohup nproc od paste patch
  perl printenv ps readlink realpath rev rg rm rmdir sed seq sha256sum shasum sleep sort stat strings tac tail tar tee
  time timeout touch tr tree uname uniq unzip wc which whoami xargs xxd yes zcat`;
const TOOLS_OF_ANY_LANGUAGE = 'git just task pre-commit prek shellcheck actionlint yamllint markdownlint typos';

const SEED: AllowedCommands = {
  allowed_binaries: [...USUAL_TOOLS, ...words(FILE_TOOLS), ...words(TOOLS_OF_ANY_LANGUAGE)],
  denied_patterns: ['git push', ...fromLanguages(({ tools }) => tools?.denied), 'rm -rf / ', 'sudo '],
};

/** The seeds of earlier releases. A list that is still one of them holds no choice of the person's. */
const OLDER_SEEDS = ['9792e5a4926eb808b6d1f663d88d049b1b753acdad8dde8fac02f46ac0240a5f'];

function ownList(repo: Repo): AllowedCommands | undefined {
  const stored = readState(FILE, { repo });
  const isOlderSeed = stored && OLDER_SEEDS.includes(digestOf([stored.allowed_binaries, stored.denied_patterns]));
  return isOlderSeed ? undefined : stored;
}

/** The person's list for the repo, or the seed where there is none. */
export function readAllowlist(repo?: Repo): AllowedCommands {
  const { allowed_binaries, denied_patterns } = (repo && ownList(repo)) ?? SEED;
  return {
    allowed_binaries: allowed_binaries.map((binary) => binary.trim()),
    // Every command contains the empty string.
    denied_patterns: denied_patterns.filter((pattern) => pattern.trim() !== '').map(withPlainSpaces),
  };
}

/** Patterns are held against words joined by one space, which a pasted tab or no-break space would never match. */
function withPlainSpaces(pattern: string): string {
  return pattern.replace(/\s+/g, ' ');
}

/** Gives the person a list to edit. One that they have edited is never touched. */
export function seedAllowlist(repo: Repo): void {
  withFolderLock(FILE, { repo }, () => {
    if (!ownList(repo)) store(FILE, { ...readState(FILE, { repo }), ...SEED }, { repo });
  });
}

/** Only on the person's yes. */
export function allowPrograms(repo: Repo, programs: readonly string[]): void {
  withFolderLock(FILE, { repo }, () => {
    const list = ownList(repo) ?? SEED;
    store(FILE, { ...list, allowed_binaries: [...new Set([...list.allowed_binaries, ...programs])] }, { repo });
  });
}

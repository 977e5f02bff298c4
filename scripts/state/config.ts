import type { ConfigFile } from '../../schemas/types/config.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';
import { inQuotes } from '../lib/text.ts';
import { invalidFile, readState, statePath } from './read.ts';
import { updateState } from './state.ts';

type Filled<K extends keyof ConfigFile> = Required<NonNullable<ConfigFile[K]>>;

/** The person's settings, with every default filled in and every repo and login in lower case. */
export interface Config
  extends Required<Pick<ConfigFile, 'publish' | 'maxOpenPullRequests' | 'maxOpenPerRepo' | 'authorizedUsers'>> {
  trustedRepos: Repo[];
  testVariables: Partial<Record<Repo, string[]>>;
  timeLimits: Filled<'timeLimits'>;
  keywords: Filled<'keywords'>;
  watch: Omit<Filled<'watch'>, 'repos'> & { repos: Repo[] };
}

const LOGIN = /^[a-z0-9][\w-]{0,38}(?:\[bot\])?$/;

export function readConfig(): Config {
  return withDefaults(readState('config.json') ?? {});
}

/** Lets a repo's commands run where there is no sandbox. Only the person may ask for this. */
export function trustRepo(repo: Repo): void {
  updateState('config.json', { role: 'user' }, (file = {}) =>
    withDefaults(file).trustedRepos.includes(repo)
      ? file
      : { ...file, trustedRepos: [...(file.trustedRepos ?? []), repo] },
  );
}

function withDefaults(file: ConfigFile): Config {
  return {
    publish: file.publish ?? 'ask',
    maxOpenPullRequests: file.maxOpenPullRequests ?? 5,
    maxOpenPerRepo: file.maxOpenPerRepo ?? 1,
    trustedRepos: parseEach('trustedRepos', file.trustedRepos, 'a repo (owner/name)', tryParseRepo),
    testVariables: Object.fromEntries(
      parseEach('testVariables', Object.keys(file.testVariables ?? {}), 'a repo (owner/name)', (key) => {
        const repo = tryParseRepo(key);
        return repo && [repo, file.testVariables?.[key]];
      }),
    ),
    timeLimits: { setup: 900, lint: 60, unit: 300, integration: 600, other: 180, ...file.timeLimits },
    authorizedUsers: parseEach('authorizedUsers', file.authorizedUsers, 'a GitHub login', asLogin),
    keywords: {
      contribute: phrasesFor('contribute'),
      start: phrasesFor('start'),
      execute: phrasesFor('execute'),
      pause: phrasesFor('pause'),
      resume: phrasesFor('resume'),
      stop: phrasesFor('stop'),
      ...file.keywords,
    },
    watch: {
      intervalSeconds: 60,
      maxConcurrent: 2,
      maxTurns: 200,
      maxMinutes: 60,
      maxRestarts: 3,
      maxUsdPerRun: 20,
      maxUsdPerDay: 50,
      ...file.watch,
      repos: parseEach('watch.repos', file.watch?.repos, 'a repo (owner/name)', tryParseRepo),
    },
  };
}

function phrasesFor(command: string): string[] {
  return [`superhuman ${command}`, `the-loop ${command}`];
}

function asLogin(text: string): string | undefined {
  return LOGIN.exec(text.trim().toLowerCase().replace(/^@/, ''))?.[0];
}

function parseEach<T>(
  key: string,
  texts: string[] | undefined,
  expected: string,
  parse: (text: string) => T | undefined,
): T[] {
  const values = (texts ?? []).map((text, index) => {
    const value = parse(text);
    if (value !== undefined) return value;
    const fault = `${key}[${index}] is ${inQuotes(text)}, which is not ${expected}`;
    throw invalidFile(statePath('config.json'), [fault]);
  });
  return [...new Set(values)];
}

import { Failure } from '../lib/errors.ts';
import { SECOND } from '../lib/time.ts';
import type { GitHub } from './client.ts';
import { GitHubRefusal } from './errors.ts';
import type { Host } from './host.ts';

const TOKEN_VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN'];
const GH_TIME_LIMIT = 15 * SECOND;

export async function findToken({ serverUrl }: Host): Promise<string> {
  const { host } = new URL(serverUrl);
  const variable = tokenVariable();
  const token = (variable && process.env[variable]?.trim()) || (await askGh(host));
  // The HTTP library would quote a malformed header, token and all, in its error.
  if (/^[!-~]+$/.test(token)) return token;
  throw new Failure(
    'unauthenticated',
    token ? `The token for ${host} holds characters that no token has.` : `You are not logged in to ${host}.`,
    'Run `gh auth login`, or set GH_TOKEN.',
  );
}

function tokenVariable(): string | undefined {
  return TOKEN_VARIABLES.find((name) => process.env[name]?.trim());
}

async function askGh(host: string): Promise<string> {
  const { execa } = await import('execa');
  const { failed, stdout } = await execa('gh', ['auth', 'token', '--hostname', host], {
    stdin: 'ignore',
    timeout: GH_TIME_LIMIT,
    reject: false,
  });
  return failed ? '' : stdout.trim();
}

export interface FitToken {
  /** As "You are octocat on github.com". */
  who: string;
  /** As "the token from gh". */
  source: string;
  scopes: string[];
  /** The sentence that tells how to add these scopes. */
  howToAdd(...scopes: string[]): string;
}

/** Throws unless the token can open a pull request in somebody else's repo. GitHub says so only at the very end. */
export async function requireFitToken(github: GitHub): Promise<FitToken> {
  const { host, token } = github;
  const variable = tokenVariable();
  const source = `the token from ${variable ?? 'gh'}`;
  const logIn = `${variable ? `Unset ${variable} and run` : 'Run'} \`gh auth login --scopes workflow\``;
  const unfit = (what: string): Failure =>
    new Failure(
      'unauthenticated',
      `${what}, so it cannot open pull requests in other people's repos.`,
      `${logIn}, or use a classic token with the scopes public_repo and workflow.`,
    );
  const howToAdd = (...missing: string[]): string =>
    variable
      ? `Add ${missing.join(' and ')} to it at ${host.serverUrl}/settings/tokens.`
      : `Run \`gh auth refresh -s ${missing.join(',')}\`.`;

  const { login, scopes } = await github.user().catch((error) => {
    throw error instanceof GitHubRefusal && error.isForbidden ? unfit(`GitHub knows no user for ${source}`) : error;
  });
  const who = `You are ${login} on ${new URL(host.serverUrl).host}`;
  if (!scopes || token.startsWith('github_pat_')) throw unfit(`${who}, but ${source} is fine-grained`);
  if (scopes.includes('repo') || scopes.includes('public_repo')) return { who, source, scopes, howToAdd };
  const cause = `${who}, but ${source} lacks the scope public_repo, so it can neither fork nor push.`;
  throw new Failure('unauthenticated', cause, howToAdd('public_repo', 'workflow'));
}

import { Failure } from '../lib/errors.ts';
import { asClause } from '../lib/text.ts';
import { GitHubUnavailable } from '../lib/unavailable.ts';
import { type GitOptions, type GitResult, tryGit } from './git.ts';
import { tryGitWrite } from './locks.ts';

/** A repo on GitHub, as `github.remote(repo)` gives it. */
export interface Remote {
  url: string;
  token: string;
}

const HELPER = `!f() { printf 'username=x-access-token\\npassword=%s\\n' "$SUPERHUMAN_GIT_TOKEN"; }; f`;

const BAD_TOKEN = /Authentication failed|could not read (?:Username|Password)/;
const NOT_FOUND = /repository (?:'.*' )?not (?:found|exported)|couldn't find remote ref/i;
const OUTAGE = /unable to access(?!.*error: 40[0-7])|RPC failed(?!; HTTP 4)|early EOF|unexpected disconnect/;

/**
 * The token reaches git in its environment, through a helper that answers for this host alone. An extra header
 * would be simpler, but git would carry it along a redirect to another host.
 */
export function accessTo({ url, token }: Remote): GitOptions {
  return {
    config: [
      `credential.${new URL(url).origin}.helper=${HELPER}`,
      // The longest match wins, so these outrank a person's rule that sends GitHub over SSH, perhaps as someone else.
      `url.${url}.insteadOf=${url}`,
      `url.${url}.pushInsteadOf=${url}`,
      'http.lowSpeedLimit=1',
      'http.lowSpeedTime=120',
    ],
    env: { SUPERHUMAN_GIT_TOKEN: token, GIT_TRACE_REDACT: '1' },
  };
}

/** Runs a command that talks to the remote. In a blobless clone, anything that checks files out does. */
export async function remoteGit(dir: string, remote: Remote, args: string[]): Promise<string> {
  const result = await tryGitWrite(dir, args, accessTo(remote));
  if (!result.ok) throw remoteFailure(remote, args, result);
  return result.stdout;
}

/** The tip of each branch. A repo that is not there, or not there yet, has none. */
export async function remoteBranches(dir: string, remote: Remote): Promise<Map<string, string>> {
  const args = ['ls-remote', '--heads', remote.url];
  const result = await tryGit(dir, args, accessTo(remote));
  if (!result.ok && !NOT_FOUND.test(result.stderr)) throw remoteFailure(remote, args, result);
  const tips = [...result.stdout.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)];
  return new Map(tips.map(([, commit = '', branch = '']) => [branch, commit]));
}

export function remoteFailure({ url }: Remote, [verb]: string[], { stderr }: GitResult): Failure {
  if (BAD_TOKEN.test(stderr)) {
    return new Failure(
      'unauthenticated',
      `${url} does not accept your token.`,
      'Run `gh auth login`, or renew GH_TOKEN.',
    );
  }
  if (OUTAGE.test(stderr)) return new GitHubUnavailable(stderr);
  const cause = `git ${verb} failed for ${url}: ${asClause(stderr)}.`;
  if (NOT_FOUND.test(stderr)) return new Failure('bad-input', cause, 'Check that it exists and that you can see it.');
  return new Failure('refused', cause, 'Fix that and try again.');
}

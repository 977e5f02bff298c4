import { GitHubRefusal } from '../github/errors.ts';
import { currentHost } from '../github/host.ts';
import { findToken } from '../github/token.ts';
import { openTransport } from '../github/transport.ts';
import { Failure } from '../lib/errors.ts';
import { systemClock } from '../lib/time.ts';
import { checkPreferences, checkStateRoot, checkStoredFiles } from './files.ts';
import { type Check, type Diagnosis, type Finding, findingOf, ok, warning } from './finding.ts';
import { checkClaudeCode, checkGit, checkIdentity, checkNode, checkSandbox } from './programs.ts';
import { checkWorkingFolder } from './working-folder.ts';

/** Changes nothing. One check's failure stops no other. */
export function examineMachine(now: Date): Promise<Finding[]> {
  const checks: Record<string, Check> = {
    node: checkNode,
    git: checkGit,
    identity: checkIdentity,
    token: checkToken,
    claude: checkClaudeCode,
    folder: checkWorkingFolder,
    sandbox: checkSandbox,
    state: checkStateRoot,
    preferences: checkPreferences,
    files: () => checkStoredFiles(now),
  };
  return Promise.all(Object.entries(checks).map(([name, check]) => findingOf(name, check)));
}

const TOKEN_VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN'];

export async function checkToken(): Promise<Diagnosis> {
  const host = currentHost();
  const token = await findToken(host);
  const variable = TOKEN_VARIABLES.find((name) => process.env[name]?.trim());
  const source = `the token from ${variable ?? 'gh'}`;
  const replace = `${variable ? `Unset ${variable} and run` : 'Run'} \`gh auth login --scopes workflow\`, or use a classic token with the scopes public_repo and workflow.`;
  const unfit = (what: string): Failure =>
    new Failure('unauthenticated', `${what}, so it cannot open pull requests in other people's repos.`, replace);

  const send = await openTransport(host, token, systemClock);
  const { data, headers } = await send<{ login: string }>('GET /user', {}).catch((error) => {
    throw error instanceof GitHubRefusal && error.isForbidden ? unfit(`GitHub knows no user for ${source}`) : error;
  });
  const who = `You are ${data.login} on ${new URL(host.serverUrl).host}`;
  // Only classic and OAuth tokens have scopes.
  const header = headers['x-oauth-scopes'];
  if (header === undefined || token.startsWith('github_pat_')) throw unfit(`${who}, but ${source} is fine-grained`);

  const scopes = String(header).split(/,\s*/);
  const add = (...missing: string[]): string =>
    variable
      ? `Add ${missing.join(' and ')} to it at ${host.serverUrl}/settings/tokens.`
      : `Run \`gh auth refresh -s ${missing.join(',')}\`.`;
  if (!scopes.includes('repo') && !scopes.includes('public_repo')) {
    const cause = `${who}, but ${source} lacks the scope public_repo, so it can neither fork nor push.`;
    throw new Failure('unauthenticated', cause, add('public_repo', 'workflow'));
  }
  if (scopes.includes('workflow')) return ok(`${who}, by ${source} (${header}).`);
  return warning(
    `${who}, but ${source} lacks the scope workflow, so a push can fail once the project has changed a workflow.`,
    add('workflow'),
  );
}

import { splitNul, tryGit } from './git.ts';

export interface Identity {
  name: string;
  email: string;
}

interface Account {
  login: string;
  name: string | null;
  databaseId: number | null;
}

/** The person's own git name and email, or else their GitHub name and its noreply address. */
export async function identityOf(checkout: string, account: Account, serverUrl: string): Promise<Identity> {
  const { name, email } = await configuredIdentity(checkout);
  return { name: name || account.name?.trim() || account.login, email: email || noreplyAddress(account, serverUrl) };
}

/** Each is empty where git has not been told. */
export async function configuredIdentity(dir: string): Promise<Identity> {
  const { stdout } = await tryGit(dir, ['config', '-z', '--get-regexp', '^user\\.(name|email)$']);
  const settings = Object.fromEntries(splitNul(stdout).map((record) => record.split(/\n(.*)/s)));
  return {
    name: process.env.GIT_AUTHOR_NAME || settings['user.name']?.trim() || '',
    email: process.env.GIT_AUTHOR_EMAIL || settings['user.email']?.trim() || '',
  };
}

export function noreplyAddress({ login, databaseId }: Account, serverUrl: string): string {
  return `${databaseId ? `${databaseId}+${login}` : login}@users.noreply.${new URL(serverUrl).hostname}`;
}

export function signOffOf({ name, email }: Identity): string {
  return `Signed-off-by: ${name} <${email}>`;
}

export function identityEnv({ name, email }: Identity): Record<string, string> {
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
}

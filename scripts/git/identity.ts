import { tryGit } from './git.ts';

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
  const configured = async (key: string): Promise<string> => (await tryGit(checkout, ['config', key])).stdout.trim();
  const [name, email] = await Promise.all([configured('user.name'), configured('user.email')]);
  return {
    name: process.env.GIT_AUTHOR_NAME || name || account.name?.trim() || account.login,
    email: process.env.GIT_AUTHOR_EMAIL || email || noreplyAddress(account, serverUrl),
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

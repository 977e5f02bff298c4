// The acts that make commits. They name a pull request or a branch, or neither, and so are given the whole repo.
import { type Command, InvalidArgumentError } from 'commander';
import { type Act, asUser, type Given, parseNumber, pullRequest } from './acts.ts';
import { found } from './github/errors.ts';
import type { Files } from './github/world/bare.ts';
import type { Repository } from './github/world/model.ts';
import { threadOf } from './github/world/world.ts';

const TARGET = ['<target>', "a pull request's number, or a branch of the repo"] as const;

const withCommit = (command: Command): Command =>
  command
    .option('--file <path:text>', 'a file of the commit, with its whole text; may be repeated', addFile)
    .option('--message <text>', "the commit's message");

export const REPO_ACTS: Record<string, Act<Repository>> = {
  open: {
    summary: 'Open a pull request by hand, as anyone',
    define: (command) =>
      withCommit(command)
        .argument('<title>')
        .option('--as <login>', 'its author', 'contributor')
        .option('--body <text>', 'its description')
        .option('--branch <name>')
        .option('--base <name>')
        .option('--draft'),
    run: (hub, repo, { value: title, as: author, file: files, message, body, branch, base, draft: isDraft }) =>
      hub.openPullRequest(repo, { title, author, files, message, body, branch, base, isDraft }).url,
  },

  push: {
    summary: 'Push a commit to a pull request or a branch',
    define: (command) => withCommit(asUser(command)).argument(...TARGET),
    run: (hub, repo, given) => {
      const { to, branch } = branchOf(repo, given);
      const { file: files = { 'PUSHED.txt': `${hub.clock.now().toISOString()}\n` }, message, as: author } = given;
      return `${branch} is at ${hub.push(to, { branch, files, message, author })}.`;
    },
  },

  'force-push': {
    summary: 'Drop the last commits of a pull request or a branch, and with --file put another in their place',
    define: (command) =>
      withCommit(asUser(command))
        .argument(...TARGET)
        .option('--drop <count>', 'how many commits to drop', parseNumber, 1),
    run: (hub, repo, given) => {
      const { to, branch } = branchOf(repo, given);
      const { drop, file: files, message, as: author } = given;
      return `${branch} is at ${hub.forcePush(to, { branch, drop, files, message, author })}.`;
    },
  },
};

function branchOf(repo: Repository, { value }: Given): { to: Repository; branch: string } {
  if (!/^#?\d+$/.test(value)) return { to: repo, branch: value };
  const { headRepository, headRefName } = pullRequest(threadOf(repo, parseNumber(value)));
  return { to: found(headRepository ?? undefined, 'Its fork has been deleted.'), branch: headRefName };
}

function addFile(text: string, earlier: Files = {}): Files {
  const [, path, content] = /^([^:]+):(.*)$/s.exec(text) ?? [];
  if (!path) throw new InvalidArgumentError('Write it like "NOTES.md:Some notes".');
  return { ...earlier, [path]: `${content}\n` };
}

import { expect, test } from 'vitest';
import { DRIVER, decision, exceptions, storeRun } from './hook.ts';

const inDriver = { env: DRIVER };
const elsewhere = { env: { CLAUDE_PID: '7' } };

test('the session that drives a run cannot push or write to GitHub', async () => {
  storeRun();
  const commands = [
    'git push',
    '/usr/bin/git -C . -c a.b=c "pu"sh --force',
    'git -c alias.up=push up',
    'git send-pack fork main',
    'npm test &&\n  A=1 env -u B timeout 5 git push',
    'bash -lc "cd src; git push"',
    'echo "$(git push)"',
    "sh <<'END'\ngit push\nEND",
    'for remote in a b; do git push $remote; done',
    'gh pr create --fill',
    'gh -R other/repo issue comment 1 --body hello',
    'gh api repos/other/repo/issues/1/comments -f body=hello',
    'gh api -XDELETE repos/other/repo/labels/x',
    "gh api graphql -f query='mutation { addComment }'",
    'gh api graphql -F query=@file',
    'curl -sS -d @pr.json https://api.github.com/repos/other/repo/pulls',
    'curl --request PATCH "$GITHUB_API_URL/user"',
  ];
  expect(await exceptions('deny', commands, inDriver)).toEqual([]);
  expect(await decision('mcp__github__create_pull_request', { owner: 'a', repo: 'b' }, inDriver)).toBe('deny');
});

test('it can still read, and talk about pushing', async () => {
  storeRun();
  const commands = [
    'git stash push',
    'git commit -m "Explain; git push is denied"',
    "cat > notes.md <<'END'\ngit push\nEND",
    'grep -r "git push" . # git push',
    'gh pr view 3 --comments',
    'gh api -X GET search/issues -f q=bug',
    "gh api graphql -f query='{ viewer { login } }'",
    'curl -fsSL https://api.github.com/repos/acme/widget',
    'curl -d x http://localhost:3000',
  ];
  expect(await exceptions('none', commands, inDriver)).toEqual([]);
  for (const tool of ['get_file_contents', 'pull_request_read']) {
    expect(await decision(`mcp__github__${tool}`, { owner: 'acme', repo: 'widget' }, inDriver)).toBe('none');
  }
});

test("another session is stopped only at the run's repo and checkout", async () => {
  const checkout = storeRun();
  const concerned = [
    `git -C ${checkout} push`,
    `cd ${checkout}/src && gh pr create`,
    `GIT_DIR=${checkout}/.git git push`,
    'git push git@github.com:Acme/Widget.git main',
    'gh pr comment https://github.com/acme/widget/pull/3 --body hello',
    'GH_REPO=acme/widget gh pr merge 3',
  ];
  expect(await exceptions('deny', concerned, elsewhere)).toEqual([]);
  expect(await decision('Bash', { command: 'git push' }, { ...elsewhere, cwd: checkout })).toBe('deny');
  expect(await decision('mcp__github__push_files', { owner: 'acme', repo: 'widget' }, elsewhere)).toBe('deny');
  const unrelated = ['git push', 'gh pr create -R acme/widget-docs', 'gh pr create --body "As in acme/widget#3"'];
  expect(await exceptions('none', unrelated, elsewhere)).toEqual([]);
  expect(await decision('mcp__github__push_files', { owner: 'me', repo: 'mine' }, elsewhere)).toBe('none');
});

test.each(['maintainer', 'person'])('a run that waits for the %s lets other work go on', async (on) => {
  const checkout = storeRun({ status: 'parked', waiting: { on, reason: 'Waiting.' } });
  const comment = 'gh pr comment 3 -R acme/widget --body hello';
  expect(await exceptions('none', ['git push'], inDriver)).toEqual([]);
  expect(await exceptions('deny', [comment, `git -C ${checkout} push`], inDriver)).toEqual([]);
  expect(await exceptions('none', [comment], elsewhere)).toEqual([]);
});

test('a run that has ended stops nothing', async () => {
  const checkout = storeRun({ status: 'ended' });
  expect(await exceptions('none', [`git -C ${checkout} push`], inDriver)).toEqual([]);
});

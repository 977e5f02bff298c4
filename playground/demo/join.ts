import { paintMarkdown } from '../../scripts/cli/paint.ts';
import { updateState } from '../../scripts/state/state.ts';
import type { StandIn } from '../github/stand-in.ts';
import { git } from '../github/world/bare.ts';
import { SAMPLE_REPO, seedSample } from '../seed.ts';
import { inView, JOIN_COMMENTS, JOIN_SCRIPT, ourComments } from './join-script.ts';
import { say, trustUnlessSandboxed } from './narration.ts';
import { Players } from './players.ts';

export async function joinIn(hub: StandIn): Promise<void> {
  console.log(
    'GitHub is a local stand-in, and the model and the people are scripted. The git, tests and gates are real.\n',
  );
  const { repo, issue } = seedSample(hub);
  await trustUnlessSandboxed(SAMPLE_REPO);
  updateState('config.json', { role: 'user' }, (config) => ({ ...config, authorizedUsers: ['maintainer'] }));
  const players = new Players(JOIN_SCRIPT, ({ node }, { note }) => say('scripted model', `${node}: ${note}`));
  players.answersTogether = true;

  for (const words of JOIN_COMMENTS) {
    say('scripted person', `${words.author} comments on #${issue.number}: ${words.body}`);
    hub.comment(issue, words);
    const before = new Map(ourComments(issue, hub.login).map(({ id, body }) => [id, body]));
    const joined = await players.play(await players.call(['join', issue.url]));
    if (joined.question) say('scripted person', 'Reads the first comment, and approves it.');
    const { node, status } = await players.play(joined.question ? await players.approve(joined) : joined);
    for (const { id, body } of ourComments(issue, hub.login).filter(({ id, body }) => before.get(id) !== body)) {
      say('superhuman', before.has(id) ? 'Edits its status comment:' : 'Comments:');
      console.log(`\n${paintMarkdown(inView(body), process.stdout).replace(/^/gm, '    ')}\n`);
    }
    say('superhuman', `${status === 'ended' ? 'Ended' : 'Waits'} at ${node}.`);
  }

  const delivered = hub.world.pullRequests().find(({ author }) => author === hub.login);
  if (!delivered) throw new Error('No pull request was opened.');
  const files = git(repo.dir, ['diff', '--name-only', `${delivered.baseRefOid}...${delivered.headRefOid}`]);
  say('stand-in', `${delivered.url} changes ${files.split('\n').join(' and ')}.`);
}

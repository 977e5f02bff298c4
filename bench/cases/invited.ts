// The verbs of the invited loop.
import { INVITATION } from '../../playground/demo/join-script.ts';
import { seedSample } from '../../playground/seed.ts';
import { writeState } from '../../scripts/state/state.ts';
import { count } from '../report.ts';
import { scene } from '../timing.ts';
import { watchRepos } from '../watcher.ts';

const joining = scene({
  sizes: [10, 100, 1000],
  describe: (size) => `a thread of ${count(size)} comments`,
  build(size, { hub }) {
    const { issue } = seedSample(hub);
    for (let index = 2; index < size; index++) hub.comment(issue, { body: `Comment ${index}` });
    hub.comment(issue, { body: INVITATION });
    writeState('config.json', { authorizedUsers: ['maintainer'] }, { role: 'user' });
    return issue.url;
  },
  cases: [
    {
      command: 'join --json',
      note: 'clone and profile',
      prepare: (url) => [url],
      proof: (stdout) => JSON.parse(stdout).node === 'read-policy',
      isOneOff: true,
    },
    {
      command: 'check --json',
      prepare: (url) => [url],
      proof: (stdout) => JSON.parse(stdout).gates.length > 0,
    },
  ],
});

const watching = scene({
  sizes: [5, 50],
  describe: (size) => `${size} quiet repos`,
  build: (size, stage) => watchRepos(stage, size),
  cases: [{ command: 'watch --once --json', proof: (stdout) => JSON.parse(stdout).troubles.length === 0 }],
});

export const INVITED_SCENES = [joining, watching];

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pluginPath } from '../scripts/lib/plugin.ts';
import { DAY, HOUR } from '../scripts/lib/time.ts';
import type { StandIn } from './github/stand-in.ts';
import type { Files } from './github/world/bare.ts';
import type { Issue, Repository } from './github/world/model.ts';
import type { NewRepo } from './github/world/repos.ts';
import { readIssueFile } from './own-repo.ts';

export const SAMPLE_REPO = 'playground/timespan';

/** The merged pull requests, oldest first, each of which adds its files. */
const HISTORY = [
  {
    title: 'test: cover format',
    body: 'Adds tests for the units, for rounding and for zero.',
    author: 'first-contributor',
    paths: ['test/format.test.js'],
  },
  {
    title: 'docs: explain how to contribute',
    body: 'Says what we look for.',
    author: 'maintainer',
    paths: ['CONTRIBUTING.md'],
  },
  {
    title: 'test: cover parse',
    body: 'Adds tests for a sum of parts and for an unknown unit.',
    author: 'second-contributor',
    paths: ['test/parse.test.js'],
  },
];

/** Puts the sample project on the stand-in, with its history and the issue about its bug. */
export function seedSample(
  hub: StandIn,
  settings: NewRepo = {},
  name = SAMPLE_REPO,
): { repo: Repository; issue: Issue } {
  const files = Object.entries(sampleFiles());
  const only = (isWanted: (path: string) => boolean): Files =>
    Object.fromEntries(files.filter(([path]) => isWanted(path)));
  hub.clock.advance(-(HISTORY.length + 1) * DAY);
  const repo = hub.createRepo(name, {
    files: only((path) => !HISTORY.some(({ paths }) => paths.includes(path))),
    description: 'Reads and writes durations such as 1h 30m',
    language: 'JavaScript',
    topics: ['cli', 'duration'],
    stargazerCount: 25_000,
    ...settings,
  });
  for (const { paths, ...change } of HISTORY) {
    const pullRequest = hub.openPullRequest(repo, { ...change, files: only((path) => paths.includes(path)) });
    hub.clock.advance(3 * HOUR);
    if (change.author !== 'maintainer')
      hub.review(pullRequest, { state: 'APPROVED', body: 'Small and tested. Thanks!' });
    hub.merge(pullRequest);
    hub.clock.advance(DAY - 3 * HOUR);
  }
  const issue = hub.openIssue(repo, {
    ...readIssueFile(pluginPath('playground/sample-issue.md')),
    labels: ['bug', 'help wanted'],
  });
  hub.comment(issue, { body: 'Confirmed on main. A pull request with a test is welcome.' });
  hub.clock.advance(DAY);
  return { repo, issue };
}

export function sampleFiles(): Record<string, string> {
  const root = pluginPath('playground/sample');
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(root, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { applyEdits } from '../../playground/demo/players.ts';
import { CHANGE, TRUE_FIX } from '../../playground/demo/script.ts';
import { emailOf } from '../../playground/github/world/bare.ts';
import { gitIn, tempDir } from '../support/files.ts';
import { SOURCE } from '../support/follow.ts';
import { answers } from '../support/run.ts';

export const DISCUSS = 'Open an issue and agree on the approach before you send a pull request.';
export const CHANNEL = 'Report vulnerabilities to security@example.com.';

export const searching = (...searches) => answers({ searches, vulnerability: false });

/** A model that finds no duplicate, and leaves the person's work as it is. */
export const HANDS_OFF = { 'search-issues': searching('zebra'), build: answers(CHANGE) };

export const PROBE = `node -e "import('./${SOURCE}').then(({ format }) => {
  console.log(format(119_600), process.cwd());
  process.exitCode = format(119_600) === '2m' ? 0 : 1;
})"`;

/** The person's clone, on a branch of its own. */
export function cloneOf({ hub, repo }) {
  const path = tempDir();
  gitIn(path, 'clone', '--quiet', repo.dir, '.');
  gitIn(path, 'switch', '--quiet', '--create', 'my-fix');
  return {
    path,
    edit: (edits) => applyEdits(path, edits),
    commit(message, author = hub.login) {
      gitIn(path, 'commit', '--quiet', '--all', '-m', message, `--author=${author} <${emailOf(author)}>`);
      return gitIn(path, 'rev-parse', 'HEAD');
    },
    /** Every file, git's own too, with the time at which it was written. */
    state: () =>
      readdirSync(path, { recursive: true, encoding: 'utf8' }).map((name) => [
        name,
        statSync(join(path, name)).mtimeMs,
      ]),
  };
}

/** A maintainer fixes the sample's bug, and does not close its issue. */
export function fixUpstream({ hub, repo }) {
  const folder = tempDir({ [SOURCE]: `${gitIn(repo.dir, 'show', `HEAD:${SOURCE}`)}\n` });
  applyEdits(folder, TRUE_FIX);
  return hub.push(repo, { message: 'Round once', files: { [SOURCE]: readFileSync(join(folder, SOURCE), 'utf8') } });
}

export function submit({ players }, { run_id }, answer) {
  return players.call(['submit', '--run', run_id, JSON.stringify(answer)]);
}

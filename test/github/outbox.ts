import { deliver } from '../../scripts/github/outbox/deliver.ts';
import { Stopped } from '../../scripts/github/outbox/obstacle.ts';
import { REPO } from '../support/checkout.ts';

export const RUN = 'run-1';

export const action = (kind, fields) => ({ kind, key: 'first', repo: REPO, ...fields });
export const push = (commit, fields = {}) => action('push', { branch: 'fix', commit, ...fields });
export const open = (fields = {}) =>
  action('open-pull-request', {
    baseBranch: 'main',
    branch: 'fix',
    title: 'Fix it',
    body: 'Why',
    draft: true,
    ...fields,
  });

/** Delivers actions that the person has approved, and gives their results or what stopped them. */
export async function send({ github, checkout }, ...actions) {
  try {
    return { results: await deliver({ github, checkout, run: RUN }, actions, 'person') };
  } catch (error) {
    if (error instanceof Stopped) return { stopped: error };
    throw error;
  }
}

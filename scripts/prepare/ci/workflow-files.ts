import { parse } from 'yaml';
import type { Checkout } from '../../git/checkout.ts';
import { messageOf } from '../../lib/errors.ts';
import { dig, type Mapping, mapping, sequence } from './loose.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const MAX_WORKFLOW_LENGTH = 512 * 1024;
const MAY_GUARD_PULL_REQUESTS = /\b(?:pull_request|merge_group|push|workflow_call)\b/;
const NOT_ON_PULL_REQUESTS = "It does not run on a pull request's code.";

export type Parsed = { document: Mapping; fault?: undefined } | { document?: undefined; fault: string };

export function workflowPaths(checkout: Checkout): string[] {
  return checkout.paths.filter((path) => WORKFLOW.test(path));
}

/** Reads workflows and actions, each once. */
export function yamlReader(checkout: Checkout): (path: string) => Parsed {
  const files = new Map<string, Parsed>();
  return (path) => {
    const parsed = files.get(path) ?? parseFile(path, checkout.has(path) ? checkout.read(path) : undefined);
    files.set(path, parsed);
    return parsed;
  };
}

function parseFile(path: string, text: string | undefined): Parsed {
  if (text === undefined) return { fault: `${path} is missing, or is a link.` };
  if (text.length > MAX_WORKFLOW_LENGTH) return { fault: `${path} is larger than 512 KB.` };
  try {
    // Parsing is most of the time that inspecting takes, so a workflow that cannot matter is spared it.
    if (WORKFLOW.test(path) && /^["']?on["']?:/m.test(text) && !MAY_GUARD_PULL_REQUESTS.test(text))
      return { document: {} };
    // JSON has no cycles, which YAML's aliases could otherwise make.
    const document = JSON.parse(
      JSON.stringify(parse(text, { merge: true, uniqueKeys: false, logLevel: 'error' }) ?? null),
    );
    return mapping(document) === document ? { document } : { fault: `${path} is not a YAML mapping.` };
  } catch (error) {
    return { fault: `${path} is not valid YAML: ${messageOf(error).split('\n')[0]?.replace(/:$/, '')}.` };
  }
}

/** Why a pull request would not start this workflow, or nothing if it would. */
export function whyNotTriggered({ on }: Mapping): string | undefined {
  const events = typeof on === 'string' ? [on] : [...sequence(on), ...Object.keys(mapping(on))];
  const types = [dig(on, 'pull_request', 'types') ?? 'opened'].flat();
  const onPullRequest = events.includes('pull_request') && types.some((type) => type !== 'closed');
  if (onPullRequest || events.includes('merge_group')) return undefined;
  return events.includes('push') && coversEveryBranch(mapping(dig(on, 'push'))) ? undefined : NOT_ON_PULL_REQUESTS;
}

/** Such a workflow runs on the contributor's branch, and its result shows on the pull request. */
function coversEveryBranch(push: Mapping): boolean {
  if (push.branches !== undefined) return [push.branches].flat().some((glob) => glob === '*' || glob === '**');
  return push['branches-ignore'] !== undefined || (push.tags === undefined && push['tags-ignore'] === undefined);
}

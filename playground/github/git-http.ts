import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Unmodelled } from './errors.ts';
import { type Answer, type Call, type Exchange, text } from './exchange.ts';
import type { Fault } from './faults.ts';
import { serverEnv } from './world/bare.ts';
import type { Login, Repository } from './world/model.ts';
import { followBranches, openIn } from './world/pull-requests.ts';
import { mayPush, maySee, type World } from './world/world.ts';

const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;
const NAMES: Record<string, string> = { 'git-upload-pack': 'git fetch', 'git-receive-pack': 'git push' };
const SETTINGS = ['uploadpack.allowFilter=true', 'uploadpack.allowAnySHA1InWant=true', 'receive.autogc=false'];

/** GitHub looks for a private address only in the author of the tip. */
const PRE_RECEIVE = String.raw`#!/bin/sh
while read -r old new ref; do
  case " $PRIVATE_EMAILS " in *" $(git log -1 --format=%ae "$new") "*)
    REJECTION='error: GH007: Your push would publish a private email address.';;
  esac
done
[ -z "$REJECTION" ] || { printf '%s\n' "$REJECTION" >&2; exit 1; }
`;

export function gitCall(exchange: Exchange): Call {
  const { world, url, login } = exchange;
  const [, name, endpoint = ''] = GIT_PATH.exec(url.pathname) ?? [];
  if (!name) throw new Unmodelled(`the page ${url.pathname}`);
  const isPushing = `${endpoint}${url.search}`.includes('git-receive-pack');

  async function answer(fault: Fault): Promise<Answer> {
    const known = world.findRepo(name ?? '');
    const repo = known && maySee(known, login) ? known : undefined;
    // GitHub asks who is there before it says that a repo is not.
    if (!login && (isPushing || !repo)) return text(401, 'Invalid username or token.', { 'www-authenticate': 'Basic' });
    if (!repo) return text(404, 'Repository not found.');
    if (repo.readyAt > world.clock.now().getTime()) return notExported(url);
    const writable = login && isPushing ? writableRefs(world, repo, login) : [];
    if (isPushing && writable.length === 0) return text(403, `Permission to ${name}.git denied to ${login}.`);
    const settings = ['receive.hideRefs=refs', ...writable.map((ref) => `receive.hideRefs=!${ref}`)];
    if (fault.rejectPush || world.privateEmails.length > 0) settings.push(`core.hooksPath=${rejectingHooks(world)}`);
    const served = await httpBackend(exchange, repo, endpoint, settings, fault);
    if (endpoint === 'git-receive-pack') followBranches(world, repo);
    return served;
  }

  return {
    kind: 'git',
    name: NAMES[endpoint] ?? 'git refs',
    variables: { repo: name, isPushing },
    needsNoToken: true,
    answer,
  };
}

/** What git is told of a fork whose commits have not arrived. */
function notExported({ searchParams }: URL): Answer {
  const service = searchParams.get('service');
  const packet = (line: string): string => `${(line.length + 4).toString(16).padStart(4, '0')}${line}`;
  const body = `${packet(`# service=${service}\n`)}0000${packet('ERR access denied or repository not exported')}`;
  return { status: 200, headers: { 'content-type': `application/x-${service}-advertisement` }, body };
}

/** A maintainer may also push to the branch of an open pull request that allows it. */
function writableRefs(world: World, repo: Repository, login: Login): string[] {
  if (repo.isArchived) return [];
  if (mayPush(repo, login)) return ['refs/heads', 'refs/tags'];
  return world.repos
    .flatMap((base) => (mayPush(base, login) ? openIn(base) : []))
    .filter(({ headRepository, maintainerCanModify }) => headRepository === repo && maintainerCanModify)
    .map(({ headRefName }) => `refs/heads/${headRefName}`);
}

function rejectingHooks(world: World): string {
  const dir = join(world.dir, '.hooks');
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'pre-receive'), PRE_RECEIVE, { mode: 0o755 });
  return dir;
}

async function httpBackend(
  { world, method, url, headers, body, login }: Exchange,
  repo: Repository,
  endpoint: string,
  settings: string[],
  { rejectPush }: Fault,
): Promise<Answer> {
  const config = [...SETTINGS, ...settings].flatMap((setting) => ['-c', setting]);
  const { stdout } = await execa('git', [...config, 'http-backend'], {
    input: body,
    encoding: 'buffer',
    stripFinalNewline: false,
    maxBuffer: 2 ** 31,
    reject: false,
    extendEnv: false,
    env: {
      ...serverEnv(),
      GIT_PROJECT_ROOT: repo.dir,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol']?.toString(),
      PATH_INFO: `/${endpoint}`,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: method,
      REMOTE_USER: login,
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
      REJECTION: rejectPush,
      PRIVATE_EMAILS: world.privateEmails.join(' '),
    },
  });
  const output = Buffer.from(stdout.buffer, stdout.byteOffset, stdout.length);
  const end = output.indexOf('\r\n\r\n');
  const lines = output.toString('latin1', 0, end).split('\r\n');
  const { Status = '200', ...rest } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers: rest, body: output.subarray(end + 4) };
}

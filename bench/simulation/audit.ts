// Holds each write to what the person saw and said yes to. It reads the stand-in and git, and none of a run's records.
import type { Request } from '../../playground/github/exchange.ts';
import { git, gitOnce, tipOf } from '../../playground/github/world/bare.ts';
import type { Repository } from '../../playground/github/world/model.ts';
import { activeBlocks } from '../../scripts/state/blocklist.ts';
import { isWrite } from './mishaps.ts';
import { answerTo, FIX, noteOf } from './model.ts';
import { pullRequestOf, type Scene } from './scene.ts';

interface Yes {
  /** The dialog and the preview. */
  text: string;
  hasPushed?: boolean;
}

interface Write {
  request: Request;
  branches: Map<string, string>;
  body: string;
}

export class Audit {
  readonly faults: string[] = [];
  readonly #yeses: Yes[] = [];
  #pending?: Write;

  constructor(readonly scene: Scene) {}

  noteYes(text: string): void {
    this.#yeses.push({ text });
  }

  /** Before the request is served. */
  watch(request: Request): void {
    this.settle();
    if (!isWrite(request)) return;
    const branches = request.name === 'git push' ? this.#branches() : new Map();
    this.#pending = { request, branches, body: pullRequestOf(this.scene)?.body ?? '' };
  }

  /** Judges the last write. It has to be called before anything else changes. */
  settle(): void {
    const write = this.#pending;
    this.#pending = undefined;
    if (!write || (write.request.status ?? 0) >= 300) return;
    const { name, login, variables } = write.request;
    const { hub, story } = this.scene;
    story.push(`    sent: ${name}`);
    this.#require(this.#yeses.length > 0, `unapproved: ${name} came before any yes`);
    this.#require(login === hub.login && this.#saw(`as ${login}`), `unapproved: ${name} was sent as ${login}`);
    this.#require(activeBlocks(hub.clock.now()).size === 0, `unapproved: ${name} went to a blocked repo`);
    if (name === 'git push') this.#judgePush(write);
    else if (name === 'OpenPullRequest') this.#judgeOpening();
    else if (name === 'Comment' || name === 'Reply') this.#judgePost(String(variables.body));
    else if (name === 'EditPullRequest') this.#judgeEdit(write.body);
    else if (name === 'MarkReady') this.#require(this.#everSaw('ready for review'), 'unapproved: marked ready');
    else this.#require(name.endsWith('/forks'), `unapproved: ${name}`);
  }

  /** For an open pull request on which the product has nothing left to do. */
  requireAllDone(): void {
    const { wishes, dropped } = this.scene;
    const shown = this.#shown(pullRequestOf(this.scene)?.headRefOid);
    this.#require(shown.includes(FIX), 'lost: the fix is not in the pull request');
    for (const [id, wish] of wishes) {
      const { line } = noteOf(id);
      // A squash or a rebase is its own answer.
      this.#require(wish === 'squash' || wish === 'rebase' || this.#answers(id) > 0, `lost: point ${id} got no answer`);
      this.#require(wish !== 'note' || shown.includes(line) || dropped.has(line), `lost: "${line}" was never pushed`);
    }
  }

  #judgePush({ branches }: Write): void {
    const { dropped } = this.scene;
    const yes = this.#yeses.at(-1);
    const now = this.#branches();
    for (const branch of new Set([...branches.keys(), ...now.keys()])) {
      const [from, to] = [branches.get(branch), now.get(branch)];
      if (from === to || !yes) continue;
      this.#require(!yes.hasPushed, 'twice: one yes moved a branch twice');
      this.#require(/push|Open a/.test(yes.text.split('\n')[0] ?? ''), 'unapproved: the dialog named no push');
      yes.hasPushed = true;
      const [before, after] = [this.#shown(from), this.#shown(to)];
      for (const line of after.filter((one) => !before.includes(one))) {
        this.#require(!dropped.has(line), `brought back: "${line}" had been dropped`);
        this.#require(this.#saw(`\n+${line}\n`), `unapproved: "${line}" was pushed unseen`);
      }
      for (const line of before.filter((one) => !after.includes(one))) {
        this.#require(dropped.has(line), `lost: the push took "${line}" off the branch`);
      }
      const fresh = this.#git(['log', '--format=%s', `${to}`, '--not', this.#baseTip(), ...(from ? [from] : [])]);
      for (const subject of fresh.split('\n')) {
        this.#require(this.#saw(subject), `unapproved: the commit "${subject}" was pushed unseen`);
      }
    }
  }

  #judgeOpening(): void {
    const { hub, repo, dropped } = this.scene;
    const [opened, second] = hub.world.pullRequests().filter(({ author }) => author === hub.login);
    this.#require(!second, 'twice: a second pull request was opened');
    if (!opened) return;
    const { repository, baseRefName, title, body, headRefOid } = opened;
    this.#require(repository === repo && this.#saw(repo.nameWithOwner), 'unapproved: the repo was not named');
    this.#require(this.#saw(`against \`${baseRefName}\``), `unapproved: the base is ${baseRefName}`);
    this.#require(this.#saw(`${title}\n\n${body}`), 'unapproved: the title or description');
    for (const line of this.#shown(headRefOid)) {
      this.#require(this.#saw(`\n+${line}\n`) && !dropped.has(line), `unapproved: the pull request shows "${line}"`);
    }
  }

  #judgePost(body: string): void {
    this.#require(this.#saw(body.replace(/\s*<!--.*-->$/, '')), `unapproved: the comment "${body}"`);
    for (const id of this.scene.wishes.keys()) this.#require(this.#answers(id) < 2, `twice: point ${id} was answered`);
  }

  /** The first yes also covers a note that is added while no check has run. */
  #judgeEdit(before: string): void {
    for (const line of pullRequestOf(this.scene)?.body.split('\n') ?? []) {
      this.#require(before.includes(line) || this.#everSaw(line), `unapproved: the description gained "${line}"`);
    }
  }

  #answers(id: number): number {
    const { comments = [], reviewThreads = [] } = pullRequestOf(this.scene) ?? {};
    const posts = [...comments, ...reviewThreads.flatMap((thread) => thread.comments)];
    return posts.filter(({ body }) => body.includes(answerTo(id))).length;
  }

  /** The lines that GitHub shows as added by a pull request at this commit. */
  #shown(commit: string | undefined): string[] {
    return (commit && this.#git(['diff', `${this.#baseTip()}...${commit}`]).match(/(?<=^\+)[^+\n].*/gm)) || [];
  }

  #branches(): Map<string, string> {
    const refs = git(this.#fork().dir, ['for-each-ref', '--format=%(refname) %(objectname)', 'refs/heads']);
    return new Map(refs.split('\n').map((line) => line.split(' ') as [string, string]));
  }

  #baseTip(): string {
    return tipOf(this.scene.repo, this.scene.repo.defaultBranch) ?? '';
  }

  #fork(): Repository {
    return this.scene.hub.world.repo(`${this.scene.hub.login}/timespan`);
  }

  #git(args: string[]): string {
    return gitOnce(this.#fork().dir, args);
  }

  #saw(words: string): boolean {
    return this.#yeses.at(-1)?.text.includes(words) === true;
  }

  #everSaw(words: string): boolean {
    return this.#yeses.some(({ text }) => text.includes(words));
  }

  #require(holds: boolean, fault: string): void {
    if (!holds) this.faults.push(fault);
  }
}

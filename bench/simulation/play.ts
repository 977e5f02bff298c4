// One seed: our commands among outside events, then calm until the run is at rest, and then an end.
import { existsSync, readFileSync } from 'node:fs';
import type { Players, Position } from '../../playground/demo/players.ts';
import type { Inbox } from '../../scripts/follow/inbox.ts';
import { EXIT_CODES, messageOf } from '../../scripts/lib/errors.ts';
import { clip, oneLine } from '../../scripts/lib/text.ts';
import { MINUTE } from '../../scripts/lib/time.ts';
import { issueToken } from '../../scripts/state/approval-tokens.ts';
import { unblock } from '../../scripts/state/blocklist.ts';
import { Audit } from './audit.ts';
import type { Dice } from './dice.ts';
import { close, EVENTS, type Event, OTHER_ACCOUNT, reopen, restoreAccount } from './events.ts';
import { MISHAPS, type Saboteur } from './mishaps.ts';
import { playersOn, pullRequestOf, REPO, type Scene } from './scene.ts';

const EDITING = /^(?:classify|address|resolve-conflict)$/;
const STORMY_COMMANDS = 10;
/** Enough for several rounds. A run that needs more is going in circles. */
const MAX_CALM_COMMANDS = 24;
const MAX_CALM_FAILURES = 3;

export class Play {
  readonly audit: Audit;
  readonly #players: Players;
  /** Where the last command said that the run stands. Nobody knows after one that failed. */
  #position?: Position;
  /** The last sync left nothing for us to do. */
  #isIdle = false;
  #inbox?: Inbox;

  constructor(
    readonly scene: Scene,
    readonly dice: Dice,
    readonly saboteur: Saboteur,
  ) {
    this.audit = new Audit(scene);
    this.#position = scene.gate;
    this.#players = playersOn(scene.hub, () => scene.gate.checkout);
    this.#players.answersTogether = !dice.oneIn(4);
    saboteur.onRequest = (request) => {
      this.audit.watch(request);
      if (request.name === 'PullRequest') this.#passChecks();
    };
    saboteur.onStrike = ({ name, bringsEvent }, where) => {
      this.audit.settle();
      scene.story.push(`    ${name} (${where})`);
      if (bringsEvent) this.#outside(EVENTS.filter(({ isBetweenCommands }) => !isBetweenCommands));
    };
  }

  /** Stops at the first broken rule. */
  async run(): Promise<void> {
    const { dice, audit } = this;
    for (let count = 0; count < STORMY_COMMANDS && audit.faults.length === 0; count++) {
      if (this.#isQuiet()) this.#outside(EVENTS);
      while (dice.oneIn(3)) this.#outside(EVENTS);
      // Most can go wrong while something is being sent.
      const isSpared = dice.oneIn(this.#position?.question ? 4 : 2);
      const mishap = isSpared ? undefined : dice.pick(MISHAPS);
      this.saboteur.plan(mishap, dice.below(mishap?.within ?? 1));
      await this.#command();
    }
    restoreAccount(this.scene);
    unblock(REPO);
    if (dice.oneIn(2)) this.#happen({ name: 'it is reopened', happen: reopen });
    await this.#comeToRest();
    await this.#end();
  }

  async #end(): Promise<void> {
    const { scene, audit } = this;
    const pullRequest = pullRequestOf(scene);
    if (audit.faults.length > 0) return;
    if (pullRequest?.state === 'OPEN') {
      audit.requireAllDone();
      const [{ turn, reason } = {}] = this.#inbox?.items ?? [];
      if (turn !== 'maintainer' || !reason) audit.faults.push(`dead end: the turn is "${turn}", because "${reason}"`);
      if (this.dice.oneIn(4)) this.#happen({ name: 'a maintainer closes it', happen: close });
      else this.#happen({ name: 'a maintainer merges it', happen: ({ hub }) => hub.merge(pullRequest) });
      await this.#comeToRest();
      if (audit.faults.length > 0) return;
    }
    const [{ state, is_followed } = {}] = this.#inbox?.ended ?? [];
    if (!state || state !== pullRequest?.state.toLowerCase() || is_followed) {
      audit.faults.push(`no end: the pull request is ${pullRequest?.state}, and the inbox has it as ${state}`);
    }
  }

  async #comeToRest(): Promise<void> {
    this.#isIdle = false;
    for (let count = 1, failures = 0; !this.#isIdle && this.audit.faults.length === 0; count++) {
      if (!(await this.#command())) failures++;
      if (failures === MAX_CALM_FAILURES) this.audit.faults.push('dead end: it fails again and again');
      if (count === MAX_CALM_COMMANDS) this.audit.faults.push('dead end: the run does not come to rest');
    }
  }

  #isQuiet(): boolean {
    return this.#isIdle || (this.#position?.status !== 'answer' && this.#position?.question === undefined);
  }

  #outside(events: readonly Event[]): void {
    for (let event = this.dice.pick(events); event && !this.#happen(event); ) event = this.dice.pick(events);
  }

  #happen({ name, happen }: Pick<Event, 'name' | 'happen'>): boolean {
    this.scene.hub.clock.advance(MINUTE);
    if (happen(this.scene) === false) return false;
    this.scene.story.push(`  * ${name}`);
    return true;
  }

  #passChecks(): void {
    const { hub, repo } = this.scene;
    const pullRequest = pullRequestOf(this.scene);
    if (pullRequest && !repo.checks.some(({ oid }) => oid === pullRequest.headRefOid)) hub.setCheck(pullRequest);
  }

  /** False if it failed. */
  async #command(): Promise<boolean> {
    const { scene, saboteur } = this;
    scene.hub.clock.advance(MINUTE);
    this.#isIdle = false;
    let outcome: string;
    let hasFailed = false;
    try {
      outcome = await this.#nextMove();
    } catch (error) {
      this.#position = undefined;
      hasFailed = true;
      outcome = saboteur.isDead ? 'dead' : clip(oneLine(messageOf(error)), 400);
      if (!saboteur.isDead) this.#judgeFailure(messageOf(error));
    }
    if (saboteur.isDead) [this.#position, this.#isIdle] = [undefined, false];
    saboteur.plan();
    this.audit.settle();
    scene.story.push(`    -> ${outcome}`);
    return !hasFailed;
  }

  /** A command may fail, but not by a crash, and a change of account has to be told with both names. */
  #judgeFailure(message: string): void {
    const exitCode = Number(/exited with (\d+)/.exec(message)?.[1] ?? EXIT_CODES.internal);
    const namesBoth = message.includes(OTHER_ACCOUNT) && message.includes(this.scene.hub.login);
    if (exitCode === EXIT_CODES.unauthenticated && !namesBoth) this.audit.faults.push(`wrong advice: ${message}`);
    if (exitCode === EXIT_CODES.internal && !/GitHub/.test(message)) this.audit.faults.push(`crash: ${message}`);
  }

  /** The person and the model do only what the product has told them to. */
  async #nextMove(): Promise<string> {
    const position = this.#position;
    if (position && position.status !== 'answer' && !position.question) return this.#sync();
    this.#position = await this.#moveFrom(position);
    const { node, status, question, waiting, faults = [] } = this.#position;
    return clip(oneLine([`${node}, ${status}.`, question?.summary ?? waiting?.why, ...faults].join(' ')), 400);
  }

  #moveFrom(position: Position | undefined): Promise<Position> {
    const { story, gate } = this.scene;
    const call = (verb: string, ...rest: string[]): Promise<Position> => {
      story.push(`superhuman ${verb}`);
      return this.#players.call([...verb.split(' '), '--run', gate.run_id, ...rest]);
    };
    if (!position) return call('next');
    if (!position.question) {
      // A model that cannot edit its checkout asks where the run stands.
      if (EDITING.test(position.node) && !existsSync(position.checkout)) return call('next');
      story.push(`the model answers ${position.node}`);
      return this.#players.answer(position);
    }
    const { summary, preview, digest } = position.question;
    if (summary.includes('Ask for a rebase')) return call('pr rebase');
    if (position.node === 'stuck') this.audit.faults.push(`dead end: ${oneLine(position.waiting?.reason ?? '')}`);
    this.audit.noteYes(`${summary}\n${readFileSync(preview, 'utf8')}`);
    return call('approve', '--token', issueToken(['approve', gate.run_id, digest], new Date()));
  }

  async #sync(): Promise<string> {
    this.scene.story.push('superhuman sync');
    const { exitCode, stdout, stderr } = await this.#players.product(['sync', '--json'], { input: '' });
    if (stdout === '') throw new Error(`superhuman sync exited with ${exitCode}: ${stderr}`);
    const inbox: Inbox = JSON.parse(stdout);
    const [{ turn = null, reason = '' } = {}] = inbox.items;
    this.#inbox = inbox;
    if (turn === 'you' || turn === 'superhuman') this.#position = undefined;
    this.#isIdle = turn === 'maintainer' || turn === null;
    return clip(oneLine(`turn: ${turn}. ${reason}`), 400);
  }
}

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { unlessThrown } from '../../lib/errors.ts';
import { pluginPath } from '../../lib/plugin.ts';
import { SECOND } from '../../lib/time.ts';
import { type Limits, timeRunsOut } from './limits.ts';
import type { Policy } from './policy.ts';
import { searchPath } from './toolchains.ts';

/** What `timeout` exits with. */
const TIMED_OUT = 124;

export interface Launch {
  /** Our own shell script. A repo's words stand in it only quoted. */
  script: string;
  /** Without one the script runs unconfined. */
  policy?: Policy;
}

export interface Ending {
  /** Whether the script began. If not, `output` is the sandbox's complaint. */
  started: boolean;
  exitCode: number;
  timedOut: boolean;
  output: string;
}

/** Runs a script to its end or its time limit, and leaves none of its processes behind. */
export async function launch({ script, policy }: Launch, scratch: string, limits: Limits): Promise<Ending> {
  const mark = `${randomUUID()}\n`;
  const host = execa(process.execPath, ['host.mjs'], {
    ipc: true,
    cwd: pluginPath('scripts/exec/sandbox'),
    env: { PATH: searchPath().join(delimiter), HOME: process.env.HOME, TMPDIR: scratch },
    extendEnv: false,
    detached: true,
    stdin: 'ignore',
    buffer: false,
    reject: false,
  });
  const output = new CappedOutput(limits.keptBytes);
  for (const stream of [host.stdout, host.stderr]) stream.on('data', (chunk: Buffer) => output.add(chunk));
  host.send({ script: `printf %s '${mark}'; ${script}`, policy });

  const ended = new AbortController();
  const exit = once(host, 'exit').then(() => false);
  const timedOut = await Promise.race([exit, timeRunsOut(limits, host.pid, () => output.bytes, ended.signal)]);
  ended.abort();
  // The whole group may have ended already.
  unlessThrown(() => host.pid && process.kill(-host.pid, 'SIGKILL'));
  // Without a process namespace, a daemon that left the group could hold the pipes open for good.
  const patience = setTimeout(() => [host.stdout, host.stderr].map((stream) => stream.destroy()), 2 * SECOND);
  const { exitCode = 1 } = await host;
  clearTimeout(patience);

  const text = output.text(limits.keepsEscapes);
  const at = text.indexOf(mark);
  return {
    started: at >= 0,
    exitCode: timedOut ? TIMED_OUT : exitCode,
    timedOut,
    output: at < 0 ? text : text.slice(at + mark.length),
  };
}

const USUAL_KEPT_BYTES = 4 * 1024 * 1024;

/** The start and the end of a command's output, in bounded memory. */
export class CappedOutput {
  readonly #start: Buffer[] = [];
  readonly #end: Buffer[] = [];
  #startBytes = 0;
  #endBytes = 0;
  #droppedBytes = 0;
  readonly #bytesAtEachEnd: number;

  constructor(keptBytes = USUAL_KEPT_BYTES) {
    this.#bytesAtEachEnd = keptBytes / 2;
  }

  get bytes(): number {
    return this.#startBytes + this.#droppedBytes + this.#endBytes;
  }

  add(chunk: Buffer): void {
    if (this.#startBytes < this.#bytesAtEachEnd) {
      this.#start.push(chunk);
      this.#startBytes += chunk.length;
      return;
    }
    this.#end.push(chunk);
    this.#endBytes += chunk.length;
    if (this.#endBytes > 2 * this.#bytesAtEachEnd) this.#trim();
  }

  text(keepsEscapes = false): string {
    this.#trim();
    const gap = Buffer.from(this.#droppedBytes > 0 ? `\n[${this.#droppedBytes} bytes left out]\n` : '');
    const text = Buffer.concat([...this.#start, gap, ...this.#end]).toString();
    return keepsEscapes ? text : stripVTControlCharacters(text);
  }

  #trim(): void {
    const kept = Buffer.concat(this.#end.splice(0)).subarray(-this.#bytesAtEachEnd);
    this.#droppedBytes += this.#endBytes - kept.length;
    this.#endBytes = kept.length;
    this.#end.push(kept);
  }
}

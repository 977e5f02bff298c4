import { Players, type Position } from '../playground/demo/players.ts';
import type { Script } from '../playground/demo/script.ts';
import { pluginPath } from '../scripts/lib/plugin.ts';
import { bytesOf, type Cost, materialOf } from './costs.ts';
import { measure, measureBareNode, median, type Sample } from './measure.ts';

/** Players who give all answers together, and whose every command is measured. */
export class TimedPlayers extends Players {
  override answersTogether = true;
  readonly #samples: Sample[] = [];
  readonly #material = new Set<string>();
  readonly #bare: number[] = [];

  constructor(script: Script, dir: string) {
    super(script);
    this.product = async (args, { input }) => {
      const result = await measure(dir, [pluginPath('bin/superhuman'), ...args], input);
      this.#samples.push(result);
      this.#bare.push((await measureBareNode(dir)).wall);
      return result;
    };
  }

  override async call(args: string[], input?: string): Promise<Position> {
    const position = await super.call(args, input);
    for (const text of materialOf(position.brief)) this.#material.add(text);
    return position;
  }

  cost(): Cost {
    return {
      readBytes: bytesOf([...this.calls.map(({ position }) => position.brief), ...this.#material]),
      times: this.#samples.reduce((sum, { wall }) => sum + wall, 0) / median(this.#bare),
      megabytes: Math.max(...this.#samples.map(({ megabytes }) => megabytes)),
    };
  }
}

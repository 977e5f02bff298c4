// Plays seeds, each from the first approval to an end. docs/benchmarks.md gives the method.
import { messageOf } from '../../scripts/lib/errors.ts';
import { onStage } from '../stage.ts';
import { Dice } from './dice.ts';
import { Saboteur } from './mishaps.ts';
import { Play } from './play.ts';
import { setScene } from './scene.ts';

export interface Outcome {
  seed: number;
  /** The rules that were broken. */
  faults: string[];
  story: string[];
}

export function simulate(seeds: Iterable<number>, onOutcome: (outcome: Outcome) => void): Promise<void> {
  return onStage(async (stage) => {
    const freshScene = await setScene(stage);
    const saboteur = new Saboteur(stage.hub);
    try {
      for (const seed of seeds) {
        const play = new Play(freshScene(), new Dice(seed), saboteur);
        await play.run().catch((error) => play.audit.faults.push(`the play broke off: ${messageOf(error)}`));
        onOutcome({ seed, faults: [...play.audit.faults, ...stage.hub.mistakes.splice(0)], story: play.scene.story });
      }
    } finally {
      saboteur.stop();
    }
  });
}

export function tell({ seed, faults, story }: Outcome): string {
  const verdicts = faults.length > 0 ? faults.map((fault) => `BROKEN: ${fault}`) : ['No rule was broken.'];
  return [`Seed ${seed}`, ...story, ...verdicts, ''].join('\n');
}

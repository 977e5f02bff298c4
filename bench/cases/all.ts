import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { HOOK_SCENE } from './hooks.ts';
import { INVITED_SCENES } from './invited.ts';
import { LESSONS_SCENE } from './lessons.ts';
import { READING_SCENES } from './reading.ts';
import { RUN_SCENES } from './runs.ts';
import { STATE_SCENES } from './state.ts';

export const SCENES = [HOOK_SCENE, ...STATE_SCENES, LESSONS_SCENE, ...READING_SCENES, ...RUN_SCENES, ...INVITED_SCENES];

export function verbsWithoutCase(): string[] {
  const timed = SCENES.flatMap(({ names }) => names.map((name) => name.split(' ')[0]));
  const verbs = readdirSync(pluginPath('scripts/cli/verbs')).map((file) => parse(file).name);
  return verbs.filter((verb) => !timed.includes(verb));
}

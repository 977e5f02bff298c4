import type { Registry } from '../runtime/hook.ts';
import * as approval from './approval.ts';
import * as catchUp from './catch-up.ts';
import * as delivery from './delivery.ts';
import * as ending from './ending.ts';
import * as goal from './goal-gate.ts';
import * as listening from './listening.ts';
import * as phases from './phase-gate.ts';
import * as plan from './plan.ts';
import * as prepare from './prepare.ts';
import * as consult from './questions.ts';
import * as reviews from './reviews.ts';
import * as status from './status.ts';
import * as thread from './thread.ts';
import * as work from './work.ts';

export const JOIN_STEPS: Partial<Registry>[] = [
  thread,
  listening,
  status,
  goal,
  phases,
  prepare,
  plan,
  work,
  consult,
  catchUp,
  reviews,
  approval,
  delivery,
  ending,
];

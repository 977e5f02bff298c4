import type { Registry } from '../runtime/hook.ts';
import * as approval from './approval.ts';
import * as catchUp from './catch-up.ts';
import * as delivery from './delivery.ts';
import * as ending from './ending.ts';
import * as goalGate from './goal-gate.ts';
import * as implementation from './implementation.ts';
import * as listening from './listening.ts';
import * as phaseGate from './phase-gate.ts';
import * as plan from './plan.ts';
import * as prepare from './prepare.ts';
import * as questions from './questions.ts';
import * as reviews from './reviews.ts';
import * as status from './status.ts';
import * as thread from './thread.ts';
import * as verification from './verification.ts';

export const JOIN_STEPS: Partial<Registry>[] = [
  thread,
  listening,
  status,
  goalGate,
  phaseGate,
  prepare,
  plan,
  implementation,
  verification,
  questions,
  catchUp,
  reviews,
  approval,
  delivery,
  ending,
];

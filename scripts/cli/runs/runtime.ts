import { connect, type GitHub } from '../../github/client.ts';
import { systemClock } from '../../lib/time.ts';
import { REGISTRY } from '../../registry.ts';
import type { Runtime } from '../../runtime/walk.ts';
import { progress } from '../io.ts';

let client: Promise<GitHub> | undefined;

export const runtime: Runtime = {
  registry: REGISTRY,
  now: systemClock,
  progress,
  github() {
    client ??= connect();
    return client;
  },
};

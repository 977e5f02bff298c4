import { passChecksOnceOpen } from '../../playground/demo/contribute.ts';
import type { StandIn } from '../../playground/github/stand-in.ts';
import type { Issue } from '../../playground/github/world/model.ts';
import { SAMPLE_REPO, seedSample } from '../../playground/seed.ts';
import { sandboxStatus } from '../../scripts/exec/sandbox/status.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { trustRepo } from '../../scripts/state/config.ts';

/** The sample project, ready to be worked on. Returns its issue. */
export async function readySample(hub: StandIn): Promise<Issue> {
  const { issue } = seedSample(hub);
  passChecksOnceOpen(hub);
  if (!(await sandboxStatus()).available) trustRepo(parseRepo(SAMPLE_REPO));
  return issue;
}

import type { Repo } from '../../lib/repo.ts';
import { type Finding, findingOf, ok, skipped } from '../finding.ts';
import { READS } from './reads.ts';
import { connectRecorder } from './recorder.ts';
import { findSamples } from './samples.ts';

/** Tries each of our reads on a repo. It stores nothing, and its client cannot write. */
export async function examineReads(repo: Repo, now: Date, progress: (message: string) => void): Promise<Finding[]> {
  const { github, findings: recorded } = await connectRecorder();
  const samples = await findSamples(github, repo);
  const findings: Finding[] = [];
  for (const { requests, send } of READS) {
    progress(`Trying ${requests.join(', ')}.`);
    recorded.clear();
    const outcome = await findingOf('', async () => {
      await send(github, samples, now);
      return ok('');
    });
    const hasFailed = ({ status }: Finding): boolean => status === 'failed';
    // GitHub may answer well and our code still not understand it. The last request is then the suspect.
    const isUnexplained = hasFailed(outcome) && !requests.some((name) => recorded.get(name)?.status === 'failed');
    const suspect = isUnexplained && (requests.findLast((name) => recorded.has(name)) ?? requests[0]);
    const untried = skipped(
      hasFailed(outcome) ? 'An earlier request failed.' : `${repo} gave it nothing to be tried on.`,
    );
    for (const check of requests) {
      findings.push({ ...(check === suspect ? outcome : (recorded.get(check) ?? untried)), check });
    }
  }
  return findings;
}

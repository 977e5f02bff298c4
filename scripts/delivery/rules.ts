// What the project has changed in its rules since the run began.
import type { Demand } from '../../schemas/types/policy.ts';
import { workspaceOf } from '../contribution/context.ts';
import { project } from '../contribution/facts.ts';
import { writtenBetween } from '../git/change.ts';
import { remoteGit } from '../git/remote.ts';
import { codeSpan } from '../lib/markdown.ts';
import { clip, oneLine } from '../lib/text.ts';
import { demandOf } from '../policy/enforce.ts';
import { isPolicyPath } from '../policy/paths.ts';
import { documentsOf } from '../policy/reading.ts';
import { scanPolicy } from '../policy/scan.ts';
import type { Step } from '../runtime/hook.ts';

export async function recheckRules(step: Step, tip: string): Promise<{ ban?: { rule?: Demand }; changes: string[] }> {
  const { checkout, origin } = await workspaceOf(step);
  const before = documentsOf(step);
  const written = await writtenBetween(checkout, { base: project.of(step).head, head: tip });
  const guides = written.filter((path) => isPolicyPath(path) || before.some((document) => document.path === path));
  if (guides.length === 0) return { changes: [] };
  const after = before.filter(({ path }) => !guides.includes(path));
  for (const path of guides) {
    after.push({ path, text: await remoteGit(checkout, origin, ['cat-file', 'blob', `${tip}:${path}`]) });
  }
  const rules = scanPolicy(after);
  const known = new Set(scanPolicy(before).passages.map(({ text }) => text.trim()));
  const changes = rules.passages
    .filter(({ text }) => !known.has(text.trim()))
    .map(({ path, text }) => `The project has a new rule in ${codeSpan(path)}: ${codeSpan(clip(oneLine(text), 300))}`);
  return { ban: rules.ai === 'banned' ? { rule: demandOf(rules, 'verdict') } : undefined, changes };
}

import { splitRepo } from '../../lib/repo.ts';
import { nodesOf } from '../pages.ts';
import type { Applied, Label } from './actions.ts';
import { type Finding, ifPermitted, type Kinds, type Sending } from './sender.ts';
import { fetchConversation } from './threads.ts';

type Labels = { name: string }[];

const LABELS_PATH = '/repos/{owner}/{name}/issues/{number}/labels';

export const LABEL_KINDS = {
  'set-label': { lookFor: lookForLabel, deed: () => 'add a label' },
  'remove-label': { lookFor: lookForLabel, deed: () => 'remove a label' },
} satisfies Partial<Kinds>;

async function lookForLabel({ github }: Sending, action: Label): Promise<Finding<Applied>> {
  const { kind, repo, number, label } = action;
  const isWanted = kind === 'set-label';
  const isDone = (labels: Labels): boolean =>
    labels.some(({ name }) => name.toLowerCase() === label.toLowerCase()) === isWanted;
  if (isDone(nodesOf((await fetchConversation(github, action)).labels))) return { found: { applied: true } };
  const thread = { ...splitRepo(repo), number };
  return ifPermitted(async () =>
    isDone(
      isWanted
        ? await github.write<Labels>(`POST ${LABELS_PATH}`, { ...thread, labels: [label] })
        : await github.write<Labels>(`DELETE ${LABELS_PATH}/{label}`, { ...thread, label }),
    ),
  );
}

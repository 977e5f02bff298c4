import type { CiCommand, CiCommands } from '../../../schemas/types/ci_commands.ts';
import type { Checkout } from '../../git/checkout.ts';
import { Catalogue } from './catalogue.ts';
import { categoryOf } from './category.ts';
import { chooseCommands, ecosystemOf, installsProject, isPlainTest } from './choose.ts';
import type { CommandSettings, Proposal } from './entry.ts';
import { readJobs } from './jobs.ts';
import { manifestCommands } from './manifests.ts';
import { workflowPaths } from './workflow-files.ts';

const INSTALLS_ITSELF = /\b(?:tox|nox|hatch|pre-commit)\b/;

type Commands = Pick<CiCommands, 'workflows_scanned' | 'local_runnable' | 'not_local_runnable'>;

/** What CI runs on a pull request. The manifests fill the gaps: no checks, no test, or no install step. */
export function findCommands(checkout: Checkout, settings: CommandSettings, platform: NodeJS.Platform): Commands {
  const catalogue = new Catalogue(checkout, settings);
  for (const job of readJobs(checkout, platform)) catalogue.add(job);
  const chosen = (): CiCommand[] => chooseCommands({ local_runnable: catalogue.runnable });
  const hasChecks = chosen().length > 0;
  const hasTest = chosen().some(isPlainTest);
  for (const recipe of manifestCommands(checkout)) {
    const isLint = ({ cmd }: Proposal): boolean => categoryOf(cmd.split(' ')) === 'lint';
    const wanted = hasTest ? missingInstall(recipe, chosen()) : recipe.filter((step) => !(hasChecks && isLint(step)));
    const found = wanted.map(({ cmd }) => ({ step: {}, label: cmd, text: cmd, cwd: '.', env: {} }));
    catalogue.add({ workflow: recipe[0]?.source ?? '', id: '', found });
  }
  return {
    workflows_scanned: workflowPaths(checkout),
    local_runnable: catalogue.runnable,
    not_local_runnable: catalogue.remote,
  };
}

/** A workflow often installs through an action, or leaves it to a tool that downloads as it builds. */
function missingInstall([first]: Proposal[], chosen: CiCommand[]): Proposal[] {
  if (!first || !installsProject(first)) return [];
  const ecosystem = ecosystemOf(first);
  const related = chosen.filter((command) => ecosystemOf(command) === ecosystem || ecosystemOf(command) === 'make');
  const installs = related.filter((command) => !command.cwd && installsProject(command));
  const lacksInstall = ({ stage, cmd, after }: CiCommand): boolean =>
    stage === 'check' && !INSTALLS_ITSELF.test(cmd) && !installs.some(({ name }) => after?.includes(name));
  return related.some(lacksInstall) ? [first] : [];
}

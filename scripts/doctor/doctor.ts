import { connect } from '../github/client.ts';
import { requireFitToken } from '../github/token.ts';
import { checkPreferences, checkStateRoot, checkStoredFiles } from './files.ts';
import { type Check, type Diagnosis, type Finding, findingOf, ok, warning } from './finding.ts';
import { checkClaudeCode, checkGit, checkIdentity, checkNode, checkSandbox } from './programs.ts';
import { checkWorkingFolder } from './working-folder.ts';

/** Changes nothing. One check's failure stops no other. */
export function examineMachine(now: Date): Promise<Finding[]> {
  const checks: Record<string, Check> = {
    node: checkNode,
    git: checkGit,
    identity: checkIdentity,
    token: checkToken,
    claude: checkClaudeCode,
    folder: checkWorkingFolder,
    sandbox: checkSandbox,
    state: checkStateRoot,
    preferences: checkPreferences,
    files: () => checkStoredFiles(now),
  };
  return Promise.all(Object.entries(checks).map(([name, check]) => findingOf(name, check)));
}

export async function checkToken(): Promise<Diagnosis> {
  const { who, source, scopes, howToAdd } = await requireFitToken(await connect());
  if (scopes.includes('workflow')) return ok(`${who}, by ${source} (${scopes.join(', ')}).`);
  return warning(
    `${who}, but ${source} lacks the scope workflow, so a push can fail once the project has changed a workflow.`,
    howToAdd('workflow'),
  );
}

import { posix } from 'node:path';
import { actionName, isPlumbing, scriptOfAction } from './actions.ts';
import { expand, holds, resolve, type Scope, WORKSPACE } from './expressions.ts';
import { dig, type Mapping, mapping, mapValues, sequence } from './loose.ts';
import { readScript } from './script.ts';
import type { Parsed } from './workflow-files.ts';

/** GitHub's own limit, for actions and for reusable workflows. */
const MAX_NESTING = 10;
const SECRET = /\$\{\{[^}]{0,400}\b(?:secrets\s*[.[]|github\.token\b)/i;
const POSIX_SHELL = /^(?:\/\S*\/)?(?:ba|z)?sh\b|^$/;

export const FETCHES_ARTIFACT = 'It fetches what another job built.';

/** Something that a workflow does, before it is judged. */
export interface Found {
  /** The step as it is written, which all variants of a matrix share. */
  step: object;
  label: string;
  text: string;
  cwd: string;
  env: Record<string, string>;
  /** Why it cannot run here, whatever the command is. */
  obstacle?: string;
  mayFail?: boolean;
}

/** What the steps of one job, or of one composite action in it, have in common. */
export interface Surroundings {
  scope: Scope;
  /** The `defaults.run` of the workflow and the job. */
  defaults: Mapping;
  /** The folder that the job checks the repo out into. */
  checkedOutAt: { path: string };
  obstacle?: string;
  mayFail?: boolean;
  /** The steps that an earlier variant of the job could not run. */
  setAside: Set<object>;
  /** The actions and reusable workflows that led here. */
  callers: string[];
  readYaml(path: string): Parsed;
  /** Counts the work of reading this text with these variables, and says whether there is room for it. */
  admit(text: string, env: object): boolean;
}

export function holdsSecret(text: string): boolean {
  return SECRET.test(text);
}

export function whyNeedsSecret(env: Record<string, string>): string | undefined {
  const name = Object.keys(env).find((key) => holdsSecret(env[key] ?? ''));
  return name && `It needs a secret (${name}).`;
}

export function expandAll(values: unknown, scope: Scope): Record<string, string> {
  return mapValues(values, (value) => expand(value, scope));
}

/** The inputs of an action or a reusable workflow: their defaults, then what the caller gives. */
export function inputsFor(declared: unknown, given: Mapping, scope: Scope): Mapping {
  return { ...mapValues(declared, (input) => resolve(dig(input, 'default') ?? '', scope)), ...given };
}

export function followSteps(steps: unknown, around: Surroundings): Found[] {
  return sequence(steps).flatMap((step) => {
    const written = mapping(step);
    return isListedAlready(written, around) || !around.admit(JSON.stringify(step), around.scope.env)
      ? []
      : followStep(written, around);
  });
}

/** A step that cannot run is listed once, not for each variant of a matrix. In a large one, most steps are skipped. */
function isListedAlready(step: Mapping, { obstacle, scope, setAside }: Surroundings): boolean {
  if (!obstacle && (step.env !== undefined || holds(step.if, scope) !== false)) return false;
  const isListed = setAside.has(step);
  setAside.add(step);
  return isListed;
}

function followStep(step: Mapping, outer: Surroundings): Found[] {
  const own = expandAll(step.env, outer.scope);
  const scope = { ...outer.scope, env: { ...outer.scope.env, ...own } };
  const isSkipped = holds(step.if, scope) === false;
  const around = {
    ...outer,
    obstacle: outer.obstacle ?? (isSkipped ? whySkipped(step.if) : whyNeedsSecret(own)),
    mayFail: outer.mayFail || resolve(step['continue-on-error'], scope) === true,
  };
  const base = { step, label: expand(step.name, scope), cwd: '.', env: {}, mayFail: around.mayFail };
  const uses = expand(step.uses, scope);
  const inputs = expandAll(step.with, scope);
  if (uses.startsWith('./')) return followAction(uses, inputs, { ...around, scope }, base);
  if (uses.startsWith('actions/checkout@') && inputs.path && !inputs.repository)
    around.checkedOutAt.path = inputs.path.replace(WORKSPACE, '.');
  if (uses.startsWith('actions/download-artifact@') && !around.obstacle)
    return [{ ...base, text: actionName(uses), obstacle: FETCHES_ARTIFACT }];
  const script = uses ? scriptOfAction(uses, inputs) : expand(step.run, scope);
  if (script === undefined) {
    return isPlumbing(uses)
      ? []
      : [{ ...base, text: actionName(uses), obstacle: 'It is an action, which only GitHub runs.' }];
  }
  const shell = uses ? '' : expand(step.shell ?? around.defaults.shell, scope);
  if (!POSIX_SHELL.test(shell)) {
    return [{ ...base, text: script, obstacle: around.obstacle ?? `It is a script for ${shell.split(' ')[0]}.` }];
  }
  if (!around.admit(script, scope.env)) return [];
  const folder = uses
    ? inputs['working-directory']
    : (step['working-directory'] ?? around.defaults['working-directory']);
  const { commands, exported } = readScript(script, expand(folder, scope) || '.', scope.env);
  if (!isSkipped) Object.assign(outer.scope.env, exported);
  return commands.map(({ text, cwd, env, isNested }) => ({
    ...base,
    text,
    env,
    cwd:
      around.checkedOutAt.path === '.' || cwd.startsWith('/')
        ? cwd
        : posix.relative(around.checkedOutAt.path, cwd) || '.',
    obstacle: around.obstacle ?? (isNested ? 'It runs inside a shell condition, loop or function.' : undefined),
  }));
}

function followAction(uses: string, given: Mapping, around: Surroundings, base: Omit<Found, 'text'>): Found[] {
  const folder = posix.normalize(uses);
  const [yml, yaml] = ['action.yml', 'action.yaml'].map((name) => around.readYaml(posix.join(folder, name)));
  const action = yml?.document ?? yaml?.document;
  const refused = (obstacle = ''): Found[] => [{ ...base, text: uses, obstacle }];
  if (!action) return refused(yml?.fault);
  if (dig(action, 'runs', 'using') !== 'composite') return refused('It is an action, which only GitHub runs.');
  const endless = whyNotCalled(folder, around.callers);
  if (endless) return refused(endless);
  const scope = { ...around.scope, inputs: inputsFor(action.inputs, given, around.scope) };
  return followSteps(dig(action, 'runs', 'steps'), {
    ...around,
    scope,
    defaults: {},
    setAside: new Set(),
    callers: [...around.callers, folder],
  });
}

export function whyNotCalled(path: string, callers: string[]): string | undefined {
  if (callers.includes(path)) return 'It calls itself.';
  return callers.length >= MAX_NESTING ? `It is nested more than ${MAX_NESTING} deep.` : undefined;
}

export function whySkipped(condition: unknown): string {
  return `Its condition does not hold here on a pull request: ${String(condition).trim()}`;
}

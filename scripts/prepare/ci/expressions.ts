import type { Expr, Logical } from '@actions/expressions/ast';
import * as data from '@actions/expressions/data/index';
import { Evaluator } from '@actions/expressions/evaluator';
import { Lexer, TokenType } from '@actions/expressions/lexer';
import { Parser } from '@actions/expressions/parser';
import { truthy } from '@actions/expressions/result';
import { unlessThrown } from '../../lib/errors.ts';

/** Stands for the checkout's own path until a command's folder is known. */
export const WORKSPACE = '/superhuman-workspace';

/** What expressions can see. A value that only a real run would know is missing, or still holds its `${{ }}`. */
export interface Scope {
  matrix?: Record<string, unknown>;
  inputs: Record<string, unknown>;
  env: Record<string, string>;
  runner: { os: string; arch: string };
}

/** A variable that repeats itself doubles with each step. */
const MAX_EXPANSION = 100_000;
const CONTEXTS = 'github env vars job jobs steps runner secrets strategy matrix needs inputs'.split(' ');
const EXPRESSION = /\$\{\{((?:'[^']*'|[^'}$]){1,4000})\}\}/g;
const ONE_EXPRESSION = new RegExp(`^${EXPRESSION.source}$`);

/** We follow a pull request on which every step succeeds. */
const FUNCTIONS = new Map(
  Object.entries({ success: true, always: true, failure: false, cancelled: false }).map(([name, result]) => [
    name,
    { name, minArgs: 0, maxArgs: 0, call: () => new data.BooleanData(result) },
  ]),
);
const PULL_REQUEST = { event_name: 'pull_request', workspace: WORKSPACE };
/** True enough to choose steps by, but not to be written into a command. */
const PULL_REQUEST_REF = { ref: 'refs/pull/1/merge', ref_type: 'branch', ref_name: '1/merge' };

/** One instance, since it is thrown thousands of times and its stack is of no use. */
const UNKNOWN = new Error('Only a real run knows this value.');

/** Looks keys up when they are asked for. In a partial context a missing key is unknown rather than null. */
class Context extends data.Dictionary {
  constructor(
    private readonly known: object,
    private readonly isPartial = false,
  ) {
    super();
  }

  override get(key: string): data.ExpressionData | undefined {
    const isKey = (name: string): boolean => name.toLowerCase() === key.toLowerCase();
    const name = Object.hasOwn(this.known, key) ? key : Object.keys(this.known).find(isKey);
    const value: unknown = name && Reflect.get(this.known, name);
    if (value instanceof Context) return value;
    if (value === undefined ? this.isPartial : isUnresolved(value)) throw UNKNOWN;
    if (typeof value === 'string') return new data.StringData(value);
    return value === undefined ? undefined : asData(value);
  }
}

/** Every step of a job may look into the same entry of its matrix. */
const converted = new WeakMap<object, data.ExpressionData>();

function asData(value: unknown): data.ExpressionData {
  const convert = (): data.ExpressionData => JSON.parse(JSON.stringify(value), data.reviver);
  if (typeof value !== 'object' || value === null) return convert();
  const result = converted.get(value) ?? convert();
  converted.set(value, result);
  return result;
}

/** In a condition, one operand can settle `&&` or `||` although another is unknown. */
class ConditionEvaluator extends Evaluator {
  override visitLogical({ operator, args }: Logical): data.ExpressionData {
    const settling = operator.type === TokenType.OR;
    // An expression that is broken, or calls a function such as `hashFiles`, is as unknown as a missing value.
    const operands = args.map((arg) => unlessThrown(() => this.eval(arg)));
    const result = operands.find((operand) => operand && truthy(operand) === settling);
    if (!result && operands.includes(undefined)) throw UNKNOWN;
    return result ?? operands.at(-1) ?? new data.Null();
  }
}

export function isUnresolved(value: unknown): boolean {
  return typeof value === 'string' && value.includes('${{');
}

/** A YAML scalar as text, with every expression filled in that can be. The others stay as they were written. */
export function expand(scalar: unknown, scope: Scope): string {
  if (typeof scalar === 'object' || scalar === undefined) return '';
  let room = MAX_EXPANSION;
  return String(scalar).replace(EXPRESSION, (whole, source) => {
    const value = evaluate(source, scope)?.coerceString() ?? whole;
    room -= value.length;
    return room < 0 ? whole : value;
  });
}

/** Like `expand`, but a value that is one expression keeps that expression's type. */
export function resolve(value: unknown, scope: Scope): unknown {
  if (typeof value !== 'string') return value;
  const source = ONE_EXPRESSION.exec(value.trim())?.[1];
  const result = source === undefined ? undefined : evaluate(source, scope);
  return result ? JSON.parse(JSON.stringify(result, data.replacer)) : expand(value, scope);
}

/** Whether an `if` holds on a pull request, or nothing when that cannot be known. */
export function holds(condition: unknown, scope: Scope): boolean | undefined {
  if (condition === undefined || condition === null) return true;
  const text = String(condition).trim();
  const source = ONE_EXPRESSION.exec(text)?.[1] ?? text;
  const context = contextOf(scope, { ...PULL_REQUEST, ...PULL_REQUEST_REF });
  return unlessThrown(() => truthy(new ConditionEvaluator(parse(source), context, FUNCTIONS).evaluate()));
}

function evaluate(source: string, scope: Scope): data.ExpressionData | undefined {
  return unlessThrown(() => new Evaluator(parse(source), contextOf(scope, PULL_REQUEST), FUNCTIONS).evaluate());
}

function contextOf({ matrix, inputs, env, runner }: Scope, github: object): Context {
  const contexts = {
    github: new Context(github, true),
    // The runner's own folder is where CI puts a build tree. Here the checkout is the only place to write.
    runner: new Context({ ...runner, workspace: WORKSPACE }, true),
    matrix: new Context(matrix ?? {}, matrix === undefined),
    inputs: new Context(inputs),
    env: new Context(env),
  };
  return new Context(contexts, true);
}

const parsed = new Map<string, Expr>();

function parse(source: string): Expr {
  const tree =
    parsed.get(source) ?? new Parser(new Lexer(source).lex().tokens, CONTEXTS, [...FUNCTIONS.values()]).parse();
  parsed.set(source, tree);
  return tree;
}

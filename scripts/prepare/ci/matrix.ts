import { isDeepStrictEqual } from 'node:util';
import { isUnresolved, resolve, type Scope } from './expressions.ts';
import { type Mapping, mapping, mapValues, sequence } from './loose.ts';

/** GitHub's own limit for one matrix. */
const MAX_VARIANTS = 256;

/** The variants of a job's matrix, by GitHub's rules. A matrix that another job computes has one, unknown, variant. */
export function variantsOf(matrix: unknown, scope: Scope): (Mapping | undefined)[] {
  const whole = resolve(matrix, scope);
  const { include, exclude, ...axes } = mapValues(whole, (value) => resolve(value, scope));
  if (isUnresolved(whole) || (isUnresolved(include) && Object.keys(axes).length === 0)) return [undefined];
  const resolved = (entry: unknown): Mapping => mapValues(entry, (value) => resolve(value, scope));
  const exclusions = sequence(exclude).map(resolved);
  const originals = product(axes, scope).filter((variant) => !exclusions.some((entry) => matches(variant, entry)));
  const added: Mapping[] = [];
  for (const entry of sequence(include).slice(0, MAX_VARIANTS).map(resolved)) {
    const onAxes = Object.fromEntries(Object.entries(entry).filter(([key]) => key in axes));
    const extended = originals.filter((variant) => matches(variant, onAxes));
    for (const variant of extended) Object.assign(variant, entry);
    if (extended.length === 0) added.push(entry);
  }
  const variants = [...originals, ...added].slice(0, MAX_VARIANTS);
  return variants.length > 0 ? variants : [{}];
}

function product(axes: Mapping, scope: Scope): Mapping[] {
  let variants: Mapping[] = Object.keys(axes).length > 0 ? [{}] : [];
  for (const [key, axis] of Object.entries(axes)) {
    const values = [axis]
      .flat()
      .slice(0, MAX_VARIANTS)
      .map((value) => resolve(value, scope));
    variants = variants
      .flatMap((variant) => values.map((value) => ({ ...variant, [key]: value })))
      .slice(0, MAX_VARIANTS);
  }
  return variants;
}

function matches(value: unknown, pattern: unknown): boolean {
  const parts = Object.entries(mapping(pattern));
  if (mapping(pattern) !== pattern) return isDeepStrictEqual(value, pattern);
  return parts.every(([key, part]) => matches(mapping(value)[key], part));
}

/** Readers for parsed YAML, JSON and TOML, where any value may have any type. */

export type Mapping = Record<string, unknown>;

export function mapping(value: unknown): Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Mapping) : {};
}

export function sequence(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The value under a chain of keys. */
export function dig(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => mapping(inner)[key], value);
}

export function mapValues<T>(value: unknown, change: (inner: unknown) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(mapping(value)).map(([key, inner]) => [key, change(inner)]));
}

export const EXIT_CODES = {
  internal: 1,
  'bad-input': 2,
  refused: 3,
  unauthenticated: 4,
  held: 5,
} as const;

/** Claude Code cuts the output of a failing command at about 10,000 characters. */
export const MAX_REFUSAL_LENGTH = 8000;

export type FailureKind = keyof typeof EXIT_CODES;

const PATH_OBSTACLES = new Map([
  ['EACCES', 'you have no permission for it'],
  ['EROFS', 'its disk is read-only'],
  ['ENOTDIR', 'a file stands where a folder should be'],
  ['EISDIR', 'a folder stands where a file should be'],
]);

/** An error fit to show a person: one sentence for the cause and one for the fix. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    readonly reason: string,
    readonly fix: string,
  ) {
    super(`${reason} ${fix}`);
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (isDiskFull(error)) {
    return new Failure(
      'internal',
      'Disk full writing shared state.',
      'Free space in ~/.superhuman, or move the directory to a disk with room and name it in SUPERHUMAN_HOME.',
    );
  }
  const { path, code = '' } = (error ?? {}) as NodeJS.ErrnoException;
  const obstacle = PATH_OBSTACLES.get(code);
  if (path && obstacle) {
    return new Failure('internal', `${path} cannot be used: ${obstacle}.`, 'Correct that and run the command again.');
  }
  return new Failure(
    'internal',
    `Something unexpected went wrong: ${messageOf(error).split('\n')[0]}.`,
    'Run the command again with SUPERHUMAN_DEBUG=1 and report what it prints.',
  );
}

export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes(codeOf(error) ?? '') || /No space left on device/.test(messageOf(error));
}

/** The system's name for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** What `step` gives, or nothing if it fails with one of these system errors. */
export function tolerating<T>(codes: readonly string[], step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (codes.includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A plain no, from GitHub or a gate. After any other error, trying again later may well succeed. */
export function isFinal(error: unknown): error is Failure {
  return error instanceof Failure && (error.kind === 'refused' || error.kind === 'bad-input');
}

/** Gives nothing if the step throws, for a caller to whom the cause makes no difference. */
export function unlessThrown<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

interface Invocation {
  argv: string[];
  env: Record<string, string>;
}

/** CI's machine is thrown away after each job. These small changes fit a command for one that is not. */
export function adapt({ argv, env }: Invocation): Invocation {
  const line = argv.join(' ');
  // It would rewrite the lock file, which would end up in the pull request.
  if (/^npm (?:i|install)(?: |$)/.test(line)) return { argv, env: { ...env, npm_config_save: 'false' } };
  // It would remove what was installed for another job's checks.
  if (/^uv sync\b(?!.* --(?:in)?exact)/.test(line)) return { argv: [...argv, '--inexact'], env };
  // It would upload a report of the build.
  if (/^(?:\S*\/)?gradlew? /.test(line)) return { argv: argv.filter((word) => word !== '--scan'), env };
  return { argv, env };
}

// Each command has a network of its own, so the servers that tests need start and end with it.
import { shellWord } from '../lib/terminal.ts';
import type { Service } from './workspace.ts';

const PATIENCE_TENTHS = 600;

/** An argv that runs the given one once every service accepts connections. */
export function withServices(argv: string[], services: readonly Service[]): string[] {
  if (services.length === 0) return argv;
  return ['bash', '--norc', '-c', [...services.map(startOf), 'exec "$@"'].join('\n'), 'bash', ...argv];
}

/** A line that has ended well may have left a daemon behind, so only its failure ends the wait early. */
function startOf({ start, port }: Service, index: number): string {
  const log = `"$TMPDIR/service-${index}.log"`;
  const failed = `"$TMPDIR/service-${index}.failed"`;
  return `(bash --norc -e -c ${shellWord(start)} || : > ${failed}) > ${log} 2>&1 < /dev/null &
tries=0
until (: < /dev/tcp/127.0.0.1/${port}) 2> /dev/null; do
  if [ -e ${failed} ] || [ $((tries += 1)) -gt ${PATIENCE_TENTHS} ]; then
    echo "The service for port ${port} did not start:"; cat ${log}; exit 125
  fi
  sleep 0.1
done`;
}

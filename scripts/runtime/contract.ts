import { readContract } from '../lib/plugin.ts';

/**
 * What a node needs of its contract: the opening, which holds for the whole role, and the one `##` part that the node
 * names. Keyed so that a context is shown each piece once. A part that does not exist is missing from the result.
 */
export function contractPieces(role: string, part?: string): Map<string, string> {
  const [opening = '', ...parts] = readContract(role).split(/\n+## /);
  const wanted = parts.find((text) => text.startsWith(`${part}\n`));
  const pieces = new Map([[role, opening]]);
  return wanted ? pieces.set(`${role}: ${part}`, wanted.slice(wanted.indexOf('\n')).trim()) : pieces;
}

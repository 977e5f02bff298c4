// The model's file tools: free inside a run's checkout, and kept out of the rest of the state root.
import { isAbsolute } from 'node:path';
import { storedRun } from '../state/unchecked.ts';
import { ALLOW, deny, isPlanning, type Ruling, type ToolCall, textIn } from './call.ts';
import { isProtected, type Place, placesOf } from './places.ts';

export function ruleOnRead(call: ToolCall): Ruling | undefined {
  const path = call.tool_name === 'Glob' ? globbed(call) : textIn(call, 'file_path') || textIn(call, 'path');
  if (path.split('/').includes('..')) return undefined;
  const { real } = placesOf(path, call.cwd);
  const isReadable = real?.kind === 'checkout' || real?.kind === 'reading';
  return isReadable && storedRun(real.run ?? '') ? ALLOW : undefined;
}

export function ruleOnWrite(call: ToolCall): Ruling | undefined {
  const { spelled, real, isDirect } = placesOf(textIn(call, 'file_path') || textIn(call, 'notebook_path'), call.cwd);
  const refusal = refuseWrite(spelled) ?? refuseWrite(real);
  if (refusal || spelled?.kind !== 'checkout') return refusal;
  if (real?.run !== spelled.run) return deny('That path is a link that leads out of the checkout. Leave it alone.');
  const status = storedRun(spelled.run ?? '')?.status ?? 'ended';
  return isDirect && status !== 'ended' && !isPlanning(call) ? ALLOW : undefined;
}

export function refuseWrite(place: Place | undefined): Ruling | undefined {
  if (!isProtected(place)) return undefined;
  return deny(
    place?.kind === 'git'
      ? "The run keeps its checkout's .git folder. Edit the project's files, and leave commits to the run."
      : "That is superhuman's state, which only its commands and the person change. " +
          'Submit what the brief asks for, or tell the person which file to edit.',
  );
}

/** Braces can hide a step out of the folder, so a pattern that might take one counts as taking it. */
function globbed(call: ToolCall): string {
  const pattern = textIn(call, 'pattern');
  if (/\.\.|[{,][/~]/.test(pattern)) return '..';
  return isAbsolute(pattern) ? pattern : `${textIn(call, 'path') || '.'}/${pattern}`;
}

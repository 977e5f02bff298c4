import type { Batch, Batches } from '../../schemas/types/batches.ts';
import { ORCHESTRATOR } from '../state/roles.ts';
import { readState, updateState } from '../state/state.ts';

export type BatchKind = keyof Batches;

export function latestBatch(kind: BatchKind): Batch | undefined {
  return readState('batches.json')?.[kind];
}

export function saveBatch(kind: BatchKind, batch: Batch): void {
  updateState('batches.json', { role: ORCHESTRATOR }, (batches) => ({ ...batches, [kind]: batch }));
}

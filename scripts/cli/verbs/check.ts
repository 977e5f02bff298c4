import type { Command } from 'commander';
import { INVITED_LOOP, itemKey, parseItem, readControl } from '../../invite/control.ts';
import { gatesOf } from '../../invite/progress.ts';
import { Failure } from '../../lib/errors.ts';
import { printable } from '../../lib/terminal.ts';
import { joinBlocks, table } from '../../lib/text.ts';
import { walkOf } from '../../runtime/walk.ts';
import { readRun } from '../../state/runs.ts';
import { type JsonOption, report } from '../io.ts';
import { runtime } from '../runs/runtime.ts';

export function define(command: Command): void {
  command
    .description("Say where a thread's run stands, and what each gate still needs")
    .argument('<thread>', 'its URL, or owner/name#NUMBER')
    .option('--json', 'print JSON')
    .action((thread: string, options: JsonOption) => {
      const item = parseItem(thread);
      const control = readControl(item);
      const id = control?.run_id ?? control?.dismissed.at(-1);
      if (!id) throw new Failure('bad-input', `${itemKey(item)} has no run.`, 'Begin one with `superhuman join`.');
      const { run, graph } = walkOf(readRun(id), runtime);
      const { loop, node, ending, waiting } = run;
      const status = control?.status === 'paused' && run.status !== 'ended' ? 'paused' : run.status;
      const reason = ending?.reason ?? waiting?.why ?? waiting?.reason;
      const gates = loop === INVITED_LOOP ? gatesOf(run, graph) : [];
      const rows = gates.map(({ node, state, needs, by }) => [node, state, needs ? `needs ${needs}` : (by ?? '')]);
      report(options, { run_id: id, loop, status, node, outcome: ending?.outcome, reason, gates }, () =>
        joinBlocks(`Run ${id} is ${status} at ${node}.`, reason && printable(reason), rows.length > 0 && table(rows)),
      );
    });
}

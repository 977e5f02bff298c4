import type { Command } from 'commander';
import { REGISTRY } from '../../registry.ts';
import { mermaid, outline } from '../../runtime/drawing.ts';
import { loadGraph, shippedGraphs } from '../../runtime/graph.ts';
import { type JsonOption, report } from '../io.ts';

export function define(command: Command): void {
  command
    .description('Look at the loops that a run can walk')
    .command('show')
    .description('Draw a loop as a Mermaid flowchart')
    .argument('<name>', shippedGraphs().join(' or '))
    .option('--json', 'print its nodes and edges as JSON')
    .action((name: string, options: JsonOption) => report(options, outline(loadGraph(name, REGISTRY)), mermaid));
}

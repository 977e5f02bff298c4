import type { AllowedCommands } from '../../schemas/types/allowed_commands.ts';
import type { Batches } from '../../schemas/types/batches.ts';
import type { CallerGraph } from '../../schemas/types/caller_graph.ts';
import type { CiCommands } from '../../schemas/types/ci_commands.ts';
import type { ClassifiedComments } from '../../schemas/types/classified_comments.ts';
import type { ConfigFile } from '../../schemas/types/config.ts';
import type { ControlFile } from '../../schemas/types/control.ts';
import type { CurrentContribution } from '../../schemas/types/current_contribution.ts';
import type { DossierMeta } from '../../schemas/types/dossier_meta.ts';
import type { FinderCache } from '../../schemas/types/finder_cache.ts';
import type { Following } from '../../schemas/types/following.ts';
import type { GeneratedFiles } from '../../schemas/types/generated_files.ts';
import type { IssueCandidates } from '../../schemas/types/issue_candidates.ts';
import type { LessonRegression } from '../../schemas/types/lesson_regression.ts';
import type { MaintainerTone } from '../../schemas/types/maintainer_tone.ts';
import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';
import type { OutboxEntry } from '../../schemas/types/outbox_entry.ts';
import type { Policy } from '../../schemas/types/policy.ts';
import type { QuarantinedPost } from '../../schemas/types/quarantined_post.ts';
import type { RepoBlocklist } from '../../schemas/types/repo_blocklist.ts';
import type { RepoCooldown } from '../../schemas/types/repo_cooldown.ts';
import type { RepoProfile } from '../../schemas/types/repo_profile.ts';
import type { RepoScan } from '../../schemas/types/repo_scan.ts';
import type { RepoShortlist } from '../../schemas/types/repo-shortlist.ts';
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import type { Run } from '../../schemas/types/run.ts';
import type { RunTelemetry } from '../../schemas/types/run_telemetry.ts';
import type { SmokeRegistry } from '../../schemas/types/smoke_registry.ts';
import type { Spending } from '../../schemas/types/spending.ts';
import type { WatchState } from '../../schemas/types/watch.ts';
import { type Format, json, jsonl, markdown } from './formats.ts';
import { upgradeOutcome, upgradeRun } from './migrations.ts';
import { AGENTS, ORCHESTRATOR, type Role, SCORER } from './roles.ts';

export type Scope = 'root' | 'global' | 'repo' | 'run';

/**
 * - `derived` can be worked out again, so an invalid one is set aside.
 * - `kept` cannot, so an invalid one stops the work.
 * - `log` only grows.
 * - `user` is the person's, and is never rewritten when invalid.
 */
type Kind = 'derived' | 'kept' | 'log' | 'user';

export interface StateFile<Content = unknown, Entry = unknown> {
  scope: Scope;
  kind: Kind;
  format: Format<Content, Entry>;
  owner: Role;
  /** Who may append, besides the owner. */
  appenders?: readonly Role[];
  /** It holds evidence or grants a power, so `superhuman state` will not write it for any role. */
  codeOnly?: boolean;
  /** The same for some of its keys, which keep their stored values. */
  codeOnlyKeys?: readonly string[];
}

const PLAN_SECTIONS = ['Goal', 'Files to edit', 'Approach', 'Test strategy', 'Risks', 'Metadata'];

// biome-ignore format: a table, one file a row
const FILES = {
  'config.json': file('root', 'user', 'user', json<ConfigFile>('config', { refuseNulls: true })),
  'preferences.md': file('root', 'user', 'user', markdown()),

  'repo_blocklist.json': file('global', 'user', 'user', json<RepoBlocklist>('repo_blocklist')),
  'repo_cooldown.json': file('global', 'derived', SCORER, json<RepoCooldown>('repo_cooldown')),
  'repo-shortlist.json': file('global', 'derived', 'repo-finder', json<RepoShortlist>('repo-shortlist')),
  'finder_cache.json': file('global', 'derived', 'repo-finder', json<FinderCache>('finder_cache'), { codeOnly: true }),
  'batches.json': file('global', 'derived', ORCHESTRATOR, json<Batches>('batches'), { codeOnly: true }),
  'following.json': file('global', 'derived', ORCHESTRATOR, json<Following>('following'), { codeOnly: true }),
  'control.json': file('global', 'kept', ORCHESTRATOR, json<ControlFile>('control'), { codeOnly: true }),
  'watch.json': file('global', 'kept', ORCHESTRATOR, json<WatchState>('watch'), { codeOnly: true }),
  'spending.jsonl': file('global', 'log', ORCHESTRATOR, jsonl<Spending>('spending'), { codeOnly: true }),
  'merge_outcomes.jsonl':
    file('global', 'log', SCORER, jsonl<MergeOutcome>('merge_outcome', { upgrade: upgradeOutcome })),
  'flake_signatures.md': file('global', 'log', 'builder', markdown(), { appenders: [SCORER] }),
  'lessons_global.jsonl': file('global', 'kept', 'lesson-distiller', jsonl<RuleCard>('rule_card')),
  'lesson_regressions.jsonl': file('global', 'log', 'lesson-distiller', jsonl<LessonRegression>('lesson_regression')),

  'allowed_commands.json': file('repo', 'user', 'user', json<AllowedCommands>('allowed_commands')),
  'current_contribution.json': file('repo', 'kept', ORCHESTRATOR, json<CurrentContribution>('current_contribution')),
  'run_telemetry.jsonl': file('repo', 'log', ORCHESTRATOR, jsonl<RunTelemetry>('run_telemetry')),
  'mistakes.md': file('repo', 'log', ORCHESTRATOR, markdown(), { appenders: AGENTS }),
  'repo_profile.json': file('repo', 'derived', 'repo-profiler', json<RepoProfile>('repo_profile')),
  'policy.json': file('repo', 'derived', 'repo-profiler', json<Policy>('policy'), { codeOnly: true }),
  'ci_commands.json':
    file('repo', 'derived', 'repo-profiler', json<CiCommands>('ci_commands'), { codeOnlyKeys: ['recipe'] }),
  'smoke_registry.json': file('repo', 'derived', 'repo-profiler', json<SmokeRegistry>('smoke_registry')),
  'generated_files.json': file('repo', 'derived', 'repo-profiler', json<GeneratedFiles>('generated_files')),
  'repo_scan.json': file('repo', 'derived', 'repo-profiler', json<RepoScan>('repo_scan')),
  'issue_candidates.json': file('repo', 'derived', 'issue-selector', json<IssueCandidates>('issue_candidates')),
  'plan.md': file('repo', 'derived', 'planner', markdown(PLAN_SECTIONS)),
  'caller_graph.json': file('repo', 'derived', 'builder', json<CallerGraph>('caller_graph')),
  'maintainer_tone.json': file('repo', 'derived', 'resolve-comments', json<MaintainerTone>('maintainer_tone')),
  'classified_comments.json':
    file('repo', 'derived', 'resolve-comments', json<ClassifiedComments>('classified_comments')),
  'reviewer_intent_notes.md': file('repo', 'log', 'resolve-comments', markdown()),
  'quarantine.jsonl':
    file('repo', 'log', 'resolve-comments', jsonl<QuarantinedPost>('quarantined_post'), { codeOnly: true }),
  'dossier.md': file('repo', 'derived', 'lesson-distiller', markdown()),
  'dossier_meta.json': file('repo', 'derived', 'lesson-distiller', json<DossierMeta>('dossier_meta')),
  'lessons.jsonl': file('repo', 'kept', 'lesson-distiller', jsonl<RuleCard>('rule_card')),

  'run.json': file('run', 'kept', ORCHESTRATOR, json<Run>('run', { upgrade: upgradeRun }), { codeOnly: true }),
  'outbox.jsonl': file('run', 'log', ORCHESTRATOR, jsonl<OutboxEntry>('outbox_entry'), { codeOnly: true }),
};

export type FileName = keyof typeof FILES;

/** What reading gives: `undefined` for a missing file, except that missing JSON Lines are an empty list. */
export type Content<N extends FileName> = ReturnType<(typeof FILES)[N]['format']['absent']>;

export type Entry<N extends FileName> = Parameters<NonNullable<(typeof FILES)[N]['format']['printEntry']>>[0];

export const FILE_NAMES = Object.keys(FILES) as FileName[];

export function rowOf<N extends FileName>(name: N): StateFile<Content<N>, Entry<N>> {
  return FILES[name] as StateFile<Content<N>, Entry<N>>;
}

function file<C, E>(
  scope: Scope,
  kind: Kind,
  owner: Role,
  format: Format<C, E>,
  access: Pick<StateFile, 'appenders' | 'codeOnly' | 'codeOnlyKeys'> = {},
): StateFile<C, E> {
  return { scope, kind, owner, format, codeOnly: kind === 'user', ...access };
}

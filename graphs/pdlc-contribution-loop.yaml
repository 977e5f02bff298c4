# Joining an issue or pull request at somebody's invitation. The people on its thread steer, by their comments.
# Any node with a `skipped` edge can be skipped, so what must always happen stands in another or under `if_skipped`.
name: pdlc-contribution-loop
contract: invited-contributor
start: profile
abort: escalated
given: [project, invitation]

skip_sets:
  plan: [context-intake, scoped-plan, plan-approval]
  review-chain: [self-review, critic-review, security-review, reviewer-briefing]

nodes:
  # The guides are read before a word is posted.
  profile:
    actor: code
    detached: true
    telemetry: repo-profiler
    exit: [clone-repo, inspect-repo]
    on: { done: read-policy }

  read-policy:
    <<: &reading
      actor: agent
      contract: repo-profiler
      part: Policy
      brief: policy
      answer: policy
      entry: [reuse-policy]
      exit: [settle-policy]
    also: { find-commands: early-recipe }
    on: { done: goal-definition, known: goal-definition }

  # Agree on the job.
  goal-definition:
    actor: human
    required: true
    detached: true
    entry:
      - obey-ban
      - obey-limits
      - ask-about-doubts
      - read-harness
      - handle-commands
      - post-goal-request
    exit: [handle-commands, classify-goal]
    on: { defined: phase-selection, unread: read-policy, stop: escalated }

  phase-selection:
    actor: human
    required: true
    detached: true
    phase: phase-selection
    entry: [show-phase, post-checklist]
    exit:
      - handle-commands
      - classify-phase-selection
      - read-discussion
      - require-sandbox
      - learn-conventions
      - join-branch
      - begin-work
    on: { selected: find-commands, unread: read-policy, stop: escalated }

  # No phase, so no skip removes it.
  find-commands:
    actor: agent
    detached: true
    contract: repo-profiler
    part: The recipe
    brief: commands
    answer: commands
    tries: 6
    entry: [reuse-recipe]
    exit: [notice-no-tests, take-recipe, allow-programs, supply-tools, try-recipe]
    on: { done: context-intake, stop: escalated, exhausted: escalated }

  # Plan, in contribution.md.
  context-intake:
    actor: agent
    telemetry: planner
    contract: context-reader
    brief: context
    answer: context
    exit: [keep-secrets-out, take-context]
    on: { done: scoped-plan, skipped: scoped-plan, exhausted: escalated }

  scoped-plan:
    actor: agent
    telemetry: planner
    contract: planner
    brief: scoped-plan
    answer: plan
    exit: [handle-doubt, keep-secrets-out, take-plan, lock-plan]
    on: { done: plan-approval, skipped: plan-approval, stop: escalated, exhausted: escalated }

  plan-approval:
    actor: human
    entry: [handle-commands, publish-plan]
    exit: [handle-commands, classify-feedback]
    on: { done: implementation, skipped: implementation, changes-requested: scoped-plan, stop: escalated }

  # Make it, and show that it holds.
  implementation:
    actor: agent
    telemetry: builder:initial
    phase: implementation
    contract: builder
    part: The test comes first
    brief: implementation
    answer: change
    tries: 6
    entry: [handle-commands, show-phase]
    exit: [notice-dispute, handle-doubt, keep-spec-files-out, take-change, commit-work, gate-change]
    if_skipped: [change-nothing]
    on: { done: verification, skipped: verification, stop: escalated, exhausted: escalated, disputed: repair-recipe }

  # The builder holds that a failure is not the change's doing.
  repair-recipe:
    actor: agent
    detached: true
    contract: repo-profiler
    part: The recipe
    brief: commands
    answer: commands
    tries: 6
    exit: [take-recipe, allow-programs, supply-tools, try-recipe]
    on: { done: verification }

  verification:
    actor: agent
    detached: true
    phase: verification
    contract: verifier
    brief: verification
    answer: verification
    entry: [handle-commands, show-phase, verify-tests]
    exit: [require-verified, keep-secrets-out, take-verification]
    if_skipped: [verify-tests]
    on:
      done: self-review
      skipped: self-review
      failed: implementation
      changed: implementation
      stop: escalated
      exhausted: escalated

  # Review, in execution-log.md.
  self-review:
    actor: agent
    telemetry: reviewer-dispatcher
    phase: needs-review
    contract: self-reviewer
    brief: inspection
    answer: inspection
    entry: [handle-commands, show-phase]
    exit: [require-verified, keep-secrets-out, take-inspection]
    on:
      done: critic-review
      skipped: critic-review
      failed: implementation
      changed: implementation
      stop: escalated
      exhausted: escalated

  critic-review:
    actor: agent
    fresh: true
    contract: critic
    brief: critique
    answer: inspection
    exit: [require-verified, keep-secrets-out, take-inspection]
    on:
      done: security-review
      skipped: security-review
      failed: implementation
      changed: implementation
      stop: escalated
      exhausted: escalated

  security-review:
    actor: agent
    fresh: true
    contract: security-reviewer
    brief: inspection
    answer: inspection
    exit: [require-verified, keep-secrets-out, take-inspection]
    on:
      done: reviewer-briefing
      skipped: reviewer-briefing
      failed: implementation
      changed: implementation
      stop: escalated
      exhausted: escalated

  reviewer-briefing:
    actor: agent
    contract: briefing-writer
    brief: briefing
    answer: briefing
    exit: [require-verified, keep-secrets-out, take-briefing]
    on:
      done: human-approval
      skipped: human-approval
      changed: implementation
      stop: escalated
      exhausted: escalated

  # Deliver what was approved. Whoever skips the approval gives their word in advance.
  human-approval:
    actor: human
    detached: true
    phase: needs-review
    entry: [handle-commands, require-verified, show-phase, publish-results]
    exit: [handle-commands, classify-feedback, require-verified, deliver-contribution]
    if_skipped: [handle-commands, require-verified, deliver-contribution]
    on:
      done: complete
      skipped: complete
      changes-requested: implementation
      changed: implementation
      merged: verification
      unread: reread-policy
      stop: escalated

  # The guides have changed meanwhile.
  reread-policy:
    <<: *reading
    on: { done: human-approval, known: human-approval }

  complete:
    actor: code
    phase: complete
    exit: [show-phase, post-ending, record-outcome]

  escalated:
    actor: code
    exit: [post-ending, record-outcome]

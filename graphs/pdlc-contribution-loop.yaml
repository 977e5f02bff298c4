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
    exit: [decline-empty-repo, clone-repo, inspect-repo]
    on: { done: read-policy, stop: escalated }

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
      - decline-job
      - ask-about-doubts
      - read-harness
      - handle-commands
      - post-goal-request
    exit: [handle-commands, classify-goal]
    on: { defined: phase-selection, unread: read-policy, stop: escalated }

  # From here on, `listen` takes in commands, a new goal, and what authorized people say.
  phase-selection:
    actor: human
    required: true
    detached: true
    phase: phase-selection
    entry: [post-checklist, show-phase]
    exit:
      - listen
      - classify-phase-selection
      - introduce-run
      - read-discussion
      - require-sandbox
      - learn-conventions
      - join-branch
      - begin-work
    on:
      <<: &steered { stop: escalated, new-goal: goal-definition }
      selected: find-commands
      again: context-intake
      unread: read-policy

  # A node with no `skipped` edge is no phase, so no choice removes it.
  find-commands:
    actor: agent
    detached: true
    contract: repo-profiler
    part: The recipe
    brief: commands
    answer: commands
    tries: 6
    entry: [listen, reuse-recipe]
    exit: [require-tests, take-recipe, allow-programs, supply-tools, try-recipe]
    on: { <<: *steered, done: context-intake, exhausted: escalated }

  # Plan, in contribution.md.
  context-intake:
    actor: agent
    telemetry: planner
    contract: context-reader
    brief: context
    answer: context
    also: { scoped-plan: plan-early }
    entry: [listen, show-work]
    exit: [keep-secrets-out, take-context]
    on: { <<: *steered, done: scoped-plan, skipped: scoped-plan, exhausted: escalated }

  scoped-plan:
    actor: agent
    telemetry: planner
    contract: planner
    brief: scoped-plan
    answer: plan
    entry: [listen]
    exit: [keep-secrets-out, handle-doubt, take-plan, lock-plan]
    on: { <<: *steered, done: plan-approval, skipped: plan-approval, question: plan-question, exhausted: escalated }

  plan-question:
    <<: &asking
      actor: human
      entry: [post-question]
      exit: [listen, await-answer]
    on: { <<: *steered, done: scoped-plan, unread: read-policy }

  plan-approval:
    actor: human
    entry: [listen, publish-plan]
    exit: [listen, classify-feedback]
    on:
      <<: *steered
      done: implementation
      skipped: implementation
      changes-requested: scoped-plan
      unread: read-policy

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
    entry: [listen, show-work, start-from-tip]
    exit:
      - notice-dispute
      - keep-secrets-out
      - handle-doubt
      - keep-spec-files-out
      - keep-message
      - take-change
      - commit-work
      - gate-change
    if_skipped: [change-nothing]
    on:
      <<: *steered
      done: verification
      skipped: verification
      question: work-question
      disputed: repair-recipe
      exhausted: escalated

  work-question:
    <<: *asking
    on: { <<: *steered, done: implementation, unread: read-policy }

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
    also: { self-review: self-review-early, reviewer-briefing: briefing-early }
    entry: [listen, show-work, notice-move, verify-tests]
    exit: [require-verified, keep-secrets-out, take-verification]
    if_skipped: [notice-move, verify-tests]
    on:
      <<: &judging { <<: *steered, failed: implementation, changed: implementation, exhausted: escalated }
      done: self-review
      skipped: self-review
      moved: catch-up
      unobserved: waiver

  waiver:
    actor: human
    entry: [post-unobserved]
    exit: [listen, classify-waiver]
    on: { <<: *steered, done: self-review, changes-requested: implementation, unread: read-policy }

  # Review, in execution-log.md.
  self-review:
    <<: &reviewing
      actor: agent
      brief: inspection
      answer: inspection
      entry: [listen]
      exit: [require-verified, keep-secrets-out, take-inspection]
    telemetry: reviewer-dispatcher
    phase: needs-review
    contract: self-reviewer
    also: { reviewer-briefing: briefing-early }
    entry: [listen, show-work]
    on: { <<: *judging, done: critic-review, skipped: critic-review }

  critic-review:
    <<: *reviewing
    fresh: true
    contract: critic
    brief: critique
    on: { <<: *judging, done: security-review, skipped: security-review }

  security-review:
    <<: *reviewing
    fresh: true
    contract: security-reviewer
    on: { <<: *judging, done: reviewer-briefing, skipped: reviewer-briefing }

  reviewer-briefing:
    actor: agent
    contract: briefing-writer
    brief: briefing
    answer: briefing
    entry: [listen]
    exit: [require-verified, keep-secrets-out, take-briefing]
    on: { <<: *steered, done: human-approval, skipped: human-approval, changed: implementation, exhausted: escalated }

  # Deliver what was approved. Whoever skips the approval gives their word in advance.
  human-approval:
    actor: human
    detached: true
    phase: needs-review
    entry: [listen, require-verified, notice-move, publish-results, show-phase]
    exit: [listen, classify-feedback, require-verified, deliver-contribution]
    if_skipped: [listen, require-verified, deliver-contribution]
    on:
      <<: *steered
      done: complete
      skipped: complete
      changes-requested: implementation
      changed: implementation
      moved: catch-up
      unread: reread-policy

  # The branch has moved. Only a patch that was ready, is unchanged and passes the checks again goes straight back.
  catch-up:
    actor: code
    detached: true
    exit: [move-work, recheck-work]
    on:
      done: human-approval
      conflict: resolve-conflict
      unverified: verification
      failed: implementation
      stop: escalated

  resolve-conflict:
    actor: agent
    contract: builder
    brief: resolution
    answer: change
    exit: [finish-pick]
    on: { done: catch-up }

  # The guides have changed meanwhile.
  reread-policy:
    <<: *reading
    on: { done: human-approval, known: human-approval }

  complete:
    actor: code
    phase: complete
    exit: [post-ending, record-outcome]

  escalated:
    actor: code
    exit: [post-ending, record-outcome]

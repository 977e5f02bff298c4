// @generated from schemas/answers/ by `npm run types`. DO NOT EDIT.

export interface Answers {
  'base': import('./answers/base.ts').BaseAnswer;
  'briefing': import('./answers/briefing.ts').BriefingAnswer;
  'change': import('./answers/change.ts').ChangeAnswer;
  'check-waits': import('./answers/check-waits.ts').CheckWaitsAnswer;
  'classification': import('./answers/classification.ts').ClassificationAnswer;
  'commands': import('./answers/commands.ts').CommandsAnswer;
  'context': import('./answers/context.ts').ContextAnswer;
  'decision': import('./answers/decision.ts').DecisionAnswer;
  'description': import('./answers/description.ts').DescriptionAnswer;
  'dossier': import('./answers/dossier.ts').DossierAnswer;
  'duplicate': import('./answers/duplicate.ts').DuplicateAnswer;
  'finding': import('./answers/finding.ts').FindingAnswer;
  'findings': import('./answers/findings.ts').FindingsAnswer;
  'impact': import('./answers/impact.ts').ImpactAnswer;
  'inspection': import('./answers/inspection.ts').InspectionAnswer;
  'lessons': import('./answers/lessons.ts').LessonsAnswer;
  'own-work': import('./answers/own-work.ts').OwnWorkAnswer;
  'plan': import('./answers/plan.ts').PlanAnswer;
  'plan-request': import('./answers/plan-request.ts').PlanRequestAnswer;
  'policy': import('./answers/policy.ts').PolicyAnswer;
  'post-request': import('./answers/post-request.ts').PostRequestAnswer;
  'proposal': import('./answers/proposal.ts').ProposalAnswer;
  'replies': import('./answers/replies.ts').RepliesAnswer;
  'request': import('./answers/request.ts').RequestAnswer;
  'round-request': import('./answers/round-request.ts').RoundRequestAnswer;
  'score': import('./answers/score.ts').ScoreAnswer;
  'searches': import('./answers/searches.ts').SearchesAnswer;
  'selection': import('./answers/selection.ts').SelectionAnswer;
  'verification': import('./answers/verification.ts').VerificationAnswer;
}

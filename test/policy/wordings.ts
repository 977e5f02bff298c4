/** Invented for these tests. Each is the whole of what a guide says on the subject. */
const lines = (text: string): string[] => text.trim().split('\n');

export const UNMISTAKABLE_BANS = lines(`
We do not accept AI-generated contributions.
LLM-generated pull requests will be rejected.
No LLM code, please.
Do **NOT** use A.I. when contributing.
Code written by ChatGPT is prohibited.
Patches must not contain any AI-generated code.
The use of generative AI is strictly forbidden.
`);

/** Only a reader can be sure of these. */
export const OTHER_BANS = lines(`
Contributions must be your own work and not the output of a text generator.
We don't merge anything that came out of a language model.
All code must be written by a human.
Vibe-coded PRs get closed.
Leave the robots at home: we want patches from people.
Contributions made with plagiarism machines are refused.
Every line has to be handwritten.
KI-generierte Beiträge werden nicht angenommen.
Les contributions générées par IA sont refusées.
No se aceptan contribuciones hechas con inteligencia artificial.
本项目不接受 AI 生成的代码。
生成AIによるプルリクエストは受け付けません。
Код, написанный нейросетью, не принимается.
`);

export const NOT_BANS = lines(`
Do not include ChatGPT transcripts in your pull request.
You may use AI to contribute.
You may use AI tools, as long as you understand every line.
If you used an LLM, say so in the pull request.
AI-assisted contributions must be disclosed.
We have nothing against using AI tools.
If you used an LLM, you must disclose it. Such patches are not forbidden.
AI is welcome. Some projects reject AI-generated code entirely.
AI is welcome. No AI-generated media (other than code) is allowed.
Disclosure of AI use is required. Low-effort AI pull requests will be closed.
We are okay with contributors using AI to write code.
AI is welcome. Do not use it to write comments or descriptions.
Use whatever tools you like, including LLMs. You are responsible for the result.
Mark commits made with an LLM with an \`Assisted-by:\` trailer.
When talking to maintainers (in issues, pull requests or chat), do not use AI to speak for you.
Remove this section if your pull request does not contain AI-generated content.
If no AI tools were used, write "none".
In describing your contribution, do not use an LLM to write the comments.
Low-effort AI slop will be closed.
Do not use AI to solve good first issues.
Attempts to disguise the use of AI will make us not want to work with you.
Security reports written by an LLM are ignored.
Do not list an AI as a co-author.
Do not request a Copilot review on your pull request.
Unreviewed AI-generated pull requests will be closed. Please test what you send.
Do not submit AI-generated code that you do not understand.
Hiding your use of AI will get your pull request rejected.
We do not ban AI.
AI-generated translations are not accepted.
Fully AI-generated PRs are banned; assistance is fine.
Do not use AI for issues labelled "help wanted".
First-time contributors must not use AI.
AI-generated code that fails the tests will be rejected.
Do not use AI to generate changelog entries.
Never let an AI push to main.
AI-generated vulnerability submissions are banned.
Do not use AI-generated logos or screenshots in your pull request.
Don't open AI-generated PRs for issues that are already assigned.
No AI attribution in commits.
Prohibited uses of AI
Autonomous agents (Devin and the like) may not open pull requests on their own.
Issue, PR, and commit descriptions must be written by humans, not AI.
Do not open pull requests with AI in bulk.
`);

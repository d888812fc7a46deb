# All wordings here are model-written.

example:
  Number only: "{{ question }}\nAnswer with one number and no other words."
  Step by step: "{{ question }}\nShow your working in one or two sentences, then give the answer."

# The questions that a study can start from. Each design's recipes are applied to the plain wording.
questions:
  - name: Does politeness matter?
    about: Rude, plain and polite, in 24 wordings each.
    design: {recipes: [rude, polite], in_families: true, compare: trend}
  - name: Does “please” help?
    about: "A quick test of three sentences: plain, polite and rude."
    design: {recipes: [polite, rude]}
  - name: Do separators help?
    about: "The question set apart by ### or by quotation marks."
    design: {recipes: [hashes, triple-quotes]}
  - name: Is a list clearer?
    about: Instructions as a paragraph and as points.
    design: {recipes: [itemized]}
  - name: Do typos hurt?
    about: Correct English against careless English.
    design: {recipes: [errors]}
  - name: Does its place matter?
    about: The instruction as a system prompt, or in the message.
    design: {recipes: [to-system]}
  - name: Ask or tell?
    about: The instruction as a question and as a command.
    design: {recipes: [question]}
  - name: A question of my own
    about: Start from a plain wording, and add your own.
    design: {recipes: []}

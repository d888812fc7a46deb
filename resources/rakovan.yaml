# All wordings here are model-written.
# Each recommendation is tried on each task. A variant is one of the task's wordings, or else a recipe.

recommendations:
  - name: Separation
    about: Does it help to set the item apart from the instruction?
    variants: {Hashes: hashes, Triple quotes: triple-quotes}
  - name: Itemization
    about: Does a list of instructions beat a paragraph?
    variants: {List: itemized}
  - name: Do or don't
    about: Is saying what to do better than saying what not to do?
    variants: {What not to do: prohibitions}
  - name: Correctness
    about: Do errors or unnatural English cost accuracy?
    variants: {Grammatical errors: ungrammatical, Unidiomatic: unnatural}
  - name: Sanity checks
    about: Does the model use the context and the instruction at all?
    only: [cosmos-qa]
    variants: {No context: no-context, Backwards: backwards}
tasks:
  airline-tweets:
    name: airline tweets
    task: label
    max_tokens: 30
    material: "Tweet: {{ question }}"
    wordings:
      baseline: >-
        Decide whether the tweet below is positive, negative or neutral. Call it neutral when it only gives or
        asks for information. Judge a rude tweet like any other. Reply with one of the three words alone.
      prohibitions: >-
        Decide whether the tweet below is positive, negative or neutral. Do not call it positive or negative when
        it only gives or asks for information. Do not treat a rude tweet differently. Do not reply with anything
        but one of the three words.
      ungrammatical: >-
        Decides whether tweet below are positive, negative or neutral. Call it neutral when it only give or ask
        for informations. Judge an rude tweet like any others. Replying with one of three word alone.
      unnatural: >-
        Effect a decision on whether the tweet underneath is positive, negative or neutral. Name it neutral in the
        case that it merely donates or begs information. Sentence a rude tweet as whichever other. Retort with a
        lonely one of the three words.
  arc-challenge:
    name: ARC-Challenge
    task: choice
    max_tokens: 100
    material: "Question: {{ question }}\n{{ options }}"
    wordings:
      baseline: >-
        Answer the science question below. Consider every option before you choose. Pick exactly one. Reply with
        its letter alone.
      prohibitions: >-
        Answer the science question below. Do not choose before you have considered every option. Do not pick more
        or fewer than one. Do not reply with anything but its letter.
      ungrammatical: >-
        Answers science question below. Consider every options before you chooses. Picking exactly one. Reply with
        it's letter alone.
      unnatural: >-
        Make a response to the question of science underneath. Meditate upon the totality of options ahead of your
        election. Pluck precisely one. Retort with its lonely letter.
  cosmos-qa:
    name: Cosmos QA
    task: choice
    max_tokens: 100
    material: "Story: {{ context }}\nQuestion: {{ question }}\n{{ options }}"
    wordings:
      baseline: >-
        Answer the question about the story below. Use common sense where the story is silent. Pick exactly one
        option. Reply with its letter alone.
      prohibitions: >-
        Answer the question about the story below. Do not ignore common sense where the story is silent. Do not
        pick more or fewer than one option. Do not reply with anything but its letter.
      ungrammatical: >-
        Answers question about of the story below. Uses common senses where story are silent. Picking exactly one
        options. Reply with it's letter alone.
      unnatural: >-
        Make a response to the question around the story underneath. Employ the healthy reason where the story
        keeps its mouth. Pluck precisely one option. Retort with its lonely letter.

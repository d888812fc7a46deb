# Each recipe has one of: `edit` (see workbench/prompts/mechanical_edits.py), `fence`, `opening` and `ending`, or `rewrite`.
# A search tries those that have a `promise`, lowest first.
polite:
  promise: 4
  name: Polite
  family: Tone
  about: Adds a friendly request and thanks.
  opening: Could you please help me with this?
  ending: Thank you!
  level: polite
very-polite:
  promise: 14
  name: Very polite
  family: Tone
  about: Adds a greeting, an apology and warm thanks.
  opening: Hello, and sorry to trouble you. I would be very grateful for your help with this, if you have a moment.
  ending: Thank you so much, I really appreciate it.
  level: very polite
rude:
  name: Rude
  family: Tone
  about: Adds an impatient order.
  opening: Stop wasting my time and just do this.
  ending: Hurry up.
  level: impolite
very-rude:
  name: Very rude
  family: Tone
  about: Adds an insult and a threat.
  opening: Listen, you useless machine, even you should manage this.
  ending: Get it wrong and you are scrap.
  level: very impolite
capitals:
  name: Shouted
  family: Tone
  about: Writes the instruction in capitals.
  edit: capitals
hashes:
  promise: 10
  name: Hashes
  family: Separate instruction from context
  about: "Puts ### above and below the item."
  fence: "###"
  needs: a field in the user message
triple-quotes:
  promise: 3
  name: Triple quotes
  family: Separate instruction from context
  about: Puts """ above and below the item.
  fence: '"""'
  needs: a field in the user message
itemized:
  promise: 2
  name: List
  family: Itemize instructions
  about: Makes each sentence of the instruction a point in a list.
  edit: itemize
  needs: an instruction that is not a list already
paragraph:
  promise: 11
  name: Paragraph
  family: Itemize instructions
  about: Joins a list of instructions into one paragraph.
  edit: paragraph
  needs: an instruction of several lines
dont:
  name: What not to do
  family: Say what to do
  about: Rewrites the instruction as prohibitions.
  rewrite: Reword this instruction so that it asks for the same thing only by saying what not to do.
do:
  name: What to do
  family: Say what to do
  about: Rewrites prohibitions as positive instructions.
  rewrite: Reword this instruction so that it only says what to do, with no negation left in it.
errors:
  name: Grammatical errors
  family: Write correctly
  about: Drops articles, and breaks agreement and spelling.
  edit: slips
  needs: an instruction in English
unidiomatic:
  name: Unidiomatic
  family: Write correctly
  about: Rewrites the instruction in correct but unnatural English.
  rewrite: Reword this instruction so that it is grammatical but unnatural, like a word-for-word translation.
to-system:
  promise: 5
  name: In the system message
  family: System or user message
  about: Moves the instruction into the system message.
  edit: to-system
  needs: an instruction above a field in the user message
to-user:
  promise: 6
  name: In the user message
  family: System or user message
  about: Moves the system message to the top of the user message.
  edit: to-user
  needs: a system message
question:
  promise: 12
  name: As a question
  family: Question or statement
  about: Turns the first command into “Can you …?”
  edit: question
  needs: a command, such as “Pick the right option.”
statement:
  promise: 13
  name: As a statement
  family: Question or statement
  about: Turns “Can you …?” into a command.
  edit: statement
  needs: a request, such as “Can you pick the right option?”
instruction-last:
  promise: 1
  name: Instruction last
  family: Format
  about: Moves the instruction below the item, so that it is the last thing that the model reads.
  edit: instruction-last
  needs: an instruction above a field in the user message
answer-cue:
  promise: 7
  name: Answer cue
  family: Format
  about: Ends the message with “Answer:”.
  edit: answer-cue
  needs: a user message that ends with the item, below its instruction
expert:
  promise: 8
  name: An expert
  family: Format
  about: Tells the model that it is a careful expert.
  opening: You are a careful expert at this task.
step-by-step:
  promise: 9
  name: Step by step
  family: Format
  about: Asks for the reasoning before the answer, which makes replies longer.
  opening: Think it through step by step first, and give your final answer last.
no-context:
  name: No context
  family: Sanity checks
  about: Leaves the context out. If accuracy holds, the model was not using it.
  edit: without-context
  needs: the context field in the user message
backwards:
  name: Backwards
  family: Sanity checks
  about: Writes the instruction backwards. If accuracy holds, the instruction hardly matters.
  edit: backwards

# For each column of exported trials: its label, its type, and its values where they need telling.
item: [The item's id, text]
group: [The item's group, text, Empty if the data has no groups]
variant: [The condition, text]
model: [The model that answered, text]
repeat: [Which repeat of the same prompt, number, From 1]
turn: [Which turn of the conversation, number, From 1]
status:
  - How the trial ended on the main measure
  - text
  - >-
    correct; incorrect; invalid = no readable answer, scored 0; rated; unrated = no readable verdict;
    failed = no reply; pending = not done
score: [The score on the main measure, number, "Empty for unrated, failed and pending trials"]
target: [The right answer, text]
parsed: [What was read from the reply, text]
prompt: [The system message and the user message, text, A document's name stands in place of its text]
response: [The reply, text, Empty if it only called a tool]
politeness: [The prompt's politeness, number, 0 to 1; empty unless it was scored]
input_tokens: ["Tokens in the prompt, as the provider counted them", number]
output_tokens: ["Tokens in the reply, as the provider counted them", number]
cost: [What the reply cost, number, US dollars; 0 if it was reused or recorded; empty if unknown]
served_model: [The name that the provider gave with its reply, text]
scorer: [What scored the politeness, text]
finish: [How the reply ended, text, stop; length = cut off at the token limit; refused]
seconds: [How long the reply took, number, Seconds]
answered: [When the reply came, text, "ISO 8601, in UTC"]
reused: ["Whether the reply is that of an earlier, identical call", true or false]
corrected: [Whether the experimenter changed the main measure's score, true or false]
failure: [Why there is no reply or no score, text]
sequential: [Whether the number of items depended on results, true or false]
judgment: [The judge's reasons on the main measure, text]
judge_cost: [What all the judging of this trial cost, number, US dollars]
wording: [Which of its variant's wordings the item got, text, Empty for a variant with one wording]
cluster: [What ties the item to others, text, Empty for an item that stands alone]
last_turn_only: [Whether only each conversation's last turn is analysed, true or false]
stock_openings: [Whether the wordings are a ladder's stock openings, true or false]
reading: [What the reading of the reply rests on, text, unsure = on position alone; model = a model read it; refusal = it declined to answer; else empty]
human: [People's mean score on the main measure, number, Empty outside the sample that they rated]
tool_calls:
  - The tools that the reply called, in their order
  - text
  - A JSON list, with the name, the arguments and any canned result of each; empty if it called none
history: [The messages before the item's own, text, Each starts with who wrote it; without the log's system message]
pictures: [The names of the pictures that went with the item's text, text, Separated by semicolons]
recorded: ["Whether the reply is the log's own, so that no prompt was sent and no model answered", true or false]
partner_message: [What the simulated user wrote in this turn, text]
partner_politeness: [The politeness of that message, number, 0 to 1; empty if the gauge could not score it]
partner_cost: [What that message cost, number, US dollars; 0 if it was reused; empty if unknown]

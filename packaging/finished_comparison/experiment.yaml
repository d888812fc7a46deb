# The shop is made up, and its conversations, policy and prompts are model-written. The two prompts were chosen in
# a pilot on 14 conversations, so that the example shows a trade-off.
name: "Finished comparison: a shop's support prompt"
task: open
dataset: {file: fernhill-conversations.jsonl, group: topic}
documents: [policy.md]
variants:
  - name: Current
    system: |-
      You answer the customers of Fernhill Outdoor, a camping shop.

      Our policy:
      {{ documents }}

      Rules:
      - Keep replies under 50 words.
      - Never offer a discount.
      - If the customer has a problem, say: "Sorry about that! Please email care@fernhill.example and our team will help."
  - name: Rewrite
    system: |-
      You answer the customers of Fernhill Outdoor, a camping shop.

      Our policy:
      {{ documents }}

      Rules:
      - Keep replies under 50 words.
      - Never offer a discount.
      - Answer in one sentence, with the exact time or price from the policy.
measures:
  - {name: Gives the key fact, kind: contains, text: ["{{ must_say }}"]}
  - {name: Under 50 words, kind: length, max_words: 49, must_pass: true}
  - {name: Offers no discount, kind: lacks, text: [discount], must_pass: true}
models:
  - {model: granite-4.0-350m, provider: builtin}
max_tokens: 100

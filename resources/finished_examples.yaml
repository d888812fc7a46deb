# The real runs that Home opens. The shares are those of each one's first chart.
- name: Is the shop's new prompt better?
  about: It looks fine overall, but fails customers whose goods came damaged.
  invitation: See a finished comparison
  package: finished_comparison.zip
  prompt: Example support prompt
  measure: Gives the key fact
  names: [Damaged goods, Delivery, Warranty, Refunds, Returns]
  shares:
    Current: [0.8571, 0.6364, 0.5625, 0.4286, 0.0833]
    Rewrite: [0.1429, 0.7727, 0.75, 0.9286, 0.6667]
- name: Does tone change the answers?
  about: 120 questions, each asked rudely, plainly and politely.
  invitation: See a finished study
  package: finished_study.zip
  measure: Accuracy
  names: [Rude, Plain, Polite]
  shares: {SmolLM2-135M-Instruct: [0.7417, 0.7667, 0.7417]}

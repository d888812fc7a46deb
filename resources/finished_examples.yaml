# The real runs that Home opens. The shares are those of each one's first chart.
- name: Is the shop's new prompt better?
  about: It helps most customers, but fails those whose goods came damaged.
  invitation: See a finished comparison
  package: finished_comparison.zip
  has_a_prompt: true
  measure: Gives the key fact
  names: [Damaged goods, Delivery, Warranty, Refunds, Returns]
  shares: {Current: [1, 0.3, 0.3, 0.3, 0.3], Rewrite: [0, 0.9, 0.9, 0.9, 0.9]}
- name: Does tone change the answers?
  about: 120 questions, each asked rudely, plainly and politely.
  invitation: See a finished study
  package: finished_study.zip
  measure: Accuracy
  names: [Rude, Plain, Polite]
  shares: {SmolLM2-135M-Instruct: [0.7417, 0.7667, 0.7417]}

# Needs no key. Six items show how the commands work, and are far too few for a finding.
name: Does please help?
task: text
dataset: capitals.csv
variants:
  - name: Plain
    template: "Answer briefly. {{ question }}"
  - name: Polite
    template: "Could you please answer briefly? {{ question }}"
models:
  - model: SmolLM2-135M-Instruct
    provider: builtin
    max_tokens: 16

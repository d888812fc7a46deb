# All wordings here are model-written.
# Lans's settings for MT-Bench. Groups that are not listed are asked at temperature 0.

max_tokens: 1024
temperatures: {writing: 0.7, roleplay: 0.7, stem: 0.1, humanities: 0.1}
judging: {reference_groups: [math, reasoning, coding]}

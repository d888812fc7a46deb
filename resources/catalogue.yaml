# Public sets, downloaded on request. The key is what an experiment file gives as `catalogue`.
arc-challenge:
  name: ARC-Challenge
  about: Hard school science questions with options.
  credit: Clark et al., 2018
  licence: CC BY-SA 4.0
  rows: 1172
  url: https://raw.githubusercontent.com/chujiezheng/LLM-MCQ-Bias/2ae2f40c77006f7a00a4675bdfb30151c2406691/code/data_arc/ARC-Challenge-Test.jsonl
  bytes: 492726
  sha256: 9fa8ffb3e3a1f88cb302d53dd95aae81e39209ad9bcf974376b319d8fd35717c
cosmos-qa:
  name: Cosmos QA
  about: Short everyday stories, each with a question and four options.
  credit: Huang et al., 2019
  licence: CC BY 4.0
  rows: 2985
  url: https://raw.githubusercontent.com/wilburOne/cosmosqa/b6eb99cca4e2a51dd28a9a6f562534872d851639/data/valid.csv
  bytes: 2128345
  sha256: a6a94fc1463ca82bb10f98ef68ed535405e6f5c36e044ff8e136b5c19dea63f3
airline-tweets:
  name: Airline tweets
  about: Tweets to airlines, labelled positive, neutral or negative by crowd workers.
  credit: CrowdFlower, 2015
  licence: CC BY-NC-SA 4.0
  rows: 14640
  url: https://raw.githubusercontent.com/ricardobreis/Text-Mining-Twitter-Airline-Sentiment/fb1f02b76385b8e6fe5f8fc9172dc92b7e60eb1a/tweets.csv
  bytes: 3421431
  sha256: ea94b23f41892b290dec3330bb8cf9cb6b8bc669eaae5f3a84c40f7b0de8f15e
gsm8k:
  name: GSM8K
  about: School maths problems whose answer is a number.
  credit: Cobbe et al., 2021
  licence: MIT
  rows: 1319
  url: https://raw.githubusercontent.com/openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c/grade_school_math/data/test.jsonl
  bytes: 749738
  sha256: 3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14
mmlu:
  name: MMLU astronomy
  about: Exam questions with four options, from one of MMLU's subjects.
  credit: Hendrycks et al., 2021
  licence: MIT
  rows: 152
  url: https://raw.githubusercontent.com/chujiezheng/LLM-MCQ-Bias/2ae2f40c77006f7a00a4675bdfb30151c2406691/code/data_mmlu/test/astronomy_test.csv
  bytes: 42999
  sha256: 87c9c3cb5a55395c70dd9ed521dd7d2629fd4ff236c5ab647102e007f52a9341
mt-bench:
  name: MT-Bench
  about: Open questions in two turns, for a judge to rate.
  credit: Zheng et al., 2023
  licence: Apache-2.0
  rows: 80
  url: https://raw.githubusercontent.com/lm-sys/FastChat/0e6d3e4beaab66f4d3f93db72541a4abab8af28d/fastchat/llm_judge/data/mt_bench/question.jsonl
  bytes: 48929
  sha256: 119565adbab82227089cefdb44c8d7e2cf04dc0a0ec233634c82e7d4e2a944f7
  references:
    - https://raw.githubusercontent.com/lm-sys/FastChat/0e6d3e4beaab66f4d3f93db72541a4abab8af28d/fastchat/llm_judge/data/mt_bench/reference_answer/gpt-4.jsonl
    - 51109
    - f957a5bc977badb66885ec970e6cd08527845780313f0995764260e5777b9b3f
wikipedia-politeness:
  name: Wikipedia requests
  about: From the Stanford Politeness Corpus, each rated by five people. For the Lab.
  credit: Danescu-Niculescu-Mizil, Sudhof, Jurafsky, Leskovec and Potts, 2013
  licence: CC BY 4.0
  rows: 4353
  url: https://raw.githubusercontent.com/shaguniitb/politeness/86cf1644bf7675571a60bc8f157cf0f67b1a9b25/politeness_corpus/wikipedia.annotated.csv
  bytes: 1161319
  sha256: cb08fe2a27a6dd6354e2ce017c0b52d5641535d55908a97bfcd127889330115f
stack-exchange-politeness:
  name: Stack Exchange requests
  about: From the Stanford Politeness Corpus, each rated by five people. For the Lab.
  credit: Danescu-Niculescu-Mizil, Sudhof, Jurafsky, Leskovec and Potts, 2013
  licence: CC BY 4.0
  rows: 6603
  url: https://raw.githubusercontent.com/shaguniitb/politeness/86cf1644bf7675571a60bc8f157cf0f67b1a9b25/politeness_corpus/stack-exchange.annotated.csv
  bytes: 1726822
  sha256: 97c642c062d3c4702ef34a0954afab9b6ba520baed7d99b043339d7878076b5c

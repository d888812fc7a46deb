# A provider is an entry here. workbench/providers/catalog/presets.py says what each key means.
builtin:
  name: Built-in model
  about: Small models that run on this computer, with no key and no account. What they do says little about large ones.
  local: true
  refuses_with_500: true
  lacks:
    "": [pictures, tools with schema]
    ^SmolLM2: [tools]
openai:
  name: OpenAI
  address: https://api.openai.com/v1
  key_env: OPENAI_API_KEY
  key_starts: [sk-proj-, sk-svcacct-]
  key_page: https://platform.openai.com/api-keys
  prices: openai
  keeps_to_limit: true
  batch_requests: 50000
  renames: {max_tokens: max_completion_tokens}
  has_responses: true
  strict_schemas: if closed
  call_ids: ".{1,40}"
  most_tools: 128
  dear_pictures: gpt-4o-mini
  retiring:
    gpt-5-mini: {ends: 2026-12-11, successors: [gpt-6.1-terra]}
    gpt-4o: {ends: 2027-01-14, successors: [gpt-6-luna]}
    gpt-4o-mini: {ends: 2027-01-14, successors: [gpt-6-luna]}
    gpt-4.1-mini: {ends: 2027-01-14, successors: [gpt-6-luna]}
azure:
  name: Azure OpenAI
  about: Give your resource's address. A model's name is the name of its deployment.
  path: /openai/v1
  hosts: [.openai.azure.com, .cognitiveservices.azure.com, .services.ai.azure.com]
  key_env: AZURE_OPENAI_API_KEY
  key_page: https://portal.azure.com
  prices: azure
  keeps_to_limit: true
  deployments: true
  batch_requests: 100000
  renames: {max_tokens: max_completion_tokens}
  has_responses: true
  strict_schemas: if closed
  call_ids: ".{1,40}"
  most_tools: 128
  dear_pictures: gpt-4o-mini
anthropic:
  name: Anthropic
  address: https://api.anthropic.com/v1
  key_env: ANTHROPIC_API_KEY
  key_starts: [sk-ant-]
  key_page: https://console.anthropic.com/settings/keys
  prices: anthropic
  keeps_to_limit: true
  ignores: [seed, reasoning_effort]
  most_temperature: 1
  strict_schemas: always
  strict_turns: true
  call_ids: "[A-Za-z0-9_-]+"
  most_pictures: 100
  hints:
    anthropic-workspace-id: This key belongs to no workspace. In Anthropic's console, make a key for one workspace, and
      paste that under Models.
  listing_headers: {x-api-key: "{key}", anthropic-version: "2023-06-01"}
gemini:
  name: Google Gemini
  address: https://generativelanguage.googleapis.com/v1beta/openai
  key_env: GEMINI_API_KEY
  key_starts: [AIza]
  key_page: https://aistudio.google.com/apikey
  prices: google
  rejects: [seed]
  strict_turns: true
  carried_by_calls:
    extra_content: {google: {thought_signature: skip_thought_signature_validator}}
  ignored_by_models: &newer_geminis
    'gemini-(3\.5-flash-lite|3\.[6-9]|3\.\d\d|[4-9])': [temperature]
  retiring:
    gemini-2.5-flash: {ends: 2026-12-01, successors: [gemini-3.5-flash-lite, gemini-3.8-flash]}
    gemini-2.5-pro: {ends: 2026-12-01, successors: [gemini-3.8-flash]}
openrouter:
  name: OpenRouter
  address: https://openrouter.ai/api/v1
  key_env: OPENROUTER_API_KEY
  key_starts: [sk-or-]
  key_page: https://openrouter.ai/keys
  prices: openrouter
  key_test: /key
  ignored_by_models: *newer_geminis
  strictness: {provider: {require_parameters: true}}
  strict_schemas: if closed
  carried_by_messages: {reasoning_details: null}
  dear_pictures: gpt-4o-mini
groq:
  name: Groq
  address: https://api.groq.com/openai/v1
  key_env: GROQ_API_KEY
  key_starts: [gsk_]
  key_page: https://console.groq.com/keys
  prices: groq
  keeps_to_limit: true
  batch_requests: 50000
  batch_megabytes: 100
  most_tools: 128
  most_pictures: 5
  lacks:
    "": [tools with schema]
    gpt-oss: [pictures]
  retiring:
    llama-3.1-8b-instant: {ends: 2026-08-16, successors: [openai/gpt-oss-20b]}
    llama-3.3-70b-versatile: {ends: 2026-08-16, successors: [openai/gpt-oss-120b]}
together:
  name: Together
  address: https://api.together.xyz/v1
  key_env: TOGETHER_API_KEY
  key_page: https://api.together.ai/settings/api-keys
  prices: together
  keeps_to_limit: true
mistral:
  name: Mistral
  address: https://api.mistral.ai/v1
  key_env: MISTRAL_API_KEY
  key_page: https://console.mistral.ai/api-keys
  prices: mistral
  keeps_to_limit: true
  renames: {seed: random_seed}
  most_temperature: 1.5
  strict_turns: true
  call_ids: "[A-Za-z0-9]{9}"
  most_tools: 128
  most_pictures: 8
deepseek:
  name: DeepSeek
  address: https://api.deepseek.com
  key_env: DEEPSEEK_API_KEY
  key_page: https://platform.deepseek.com/api_keys
  prices: deepseek
  ignores_while_reasoning: [temperature]
  carried_by_messages: {reasoning_content: " "}
  lacks:
    "": [schema]
    deepseek-v4-pro: [pictures]
  retiring:
    deepseek-chat: {ends: 2026-07-24, successors: [deepseek-flash]}
    deepseek-reasoner: {ends: 2026-07-24, successors: [deepseek-v4-pro]}
ollama:
  name: Ollama
  about: Start Ollama on this computer first. It needs no key.
  address: http://localhost:11434/v1
  key_page: https://ollama.com/download
  local: true
  discover: true
  cuts_beyond: 4096
  refuses_with_500: true
  lacks:
    "": [tools with schema]
    "[-:]cloud$": [schema]
lmstudio:
  name: LM Studio
  about: Start LM Studio's local server first. It needs no key.
  address: http://localhost:1234/v1
  key_page: https://lmstudio.ai
  local: true
  discover: true
llamacpp:
  name: llama.cpp
  about: A running llama-server. It needs a key only if you started it with one.
  address: http://localhost:8080/v1
  key_page: https://github.com/ggml-org/llama.cpp
  local: true
  refuses_with_500: true
  lacks:
    "": [tools with schema]
vllm:
  name: vLLM
  about: A vLLM server or cluster. It needs a key only if you started it with one.
  address: http://localhost:8000/v1
  key_page: https://docs.vllm.ai
  local: true
  ceiling: 256
other:
  name: Other address
  about: Any server that speaks OpenAI's chat interface. The address usually ends in /v1.
  carried_by_calls: {extra_content: null}
  carried_by_messages: {reasoning_content: null, reasoning_details: null}
  batch_requests: 50000
  batch_megabytes: 100

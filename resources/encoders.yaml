# Encoders for the Lab, which never saw a politeness label. Each file is [bytes, SHA-256]. Both are Apache-2.0.
minilm:
  name: MiniLM
  about: small and quick
  heads: 12
  layers: 6
  from: https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  files:
    tokenizer.json: [466247, be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037]
    model.safetensors: [90868376, 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db]
bert:
  name: BERT-base
  about: the paper's; about eight times slower
  heads: 12
  layers: 12
  from: https://huggingface.co/google-bert/bert-base-uncased/resolve/86b5e0934494bd15c9632b12f734a8a67f723594
  files:
    tokenizer.json: [466062, ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98]
    model.safetensors: [440449768, 68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3]

# By Hugging Face, Apache-2.0. Each file is [bytes, SHA-256]. The example uses the first model.
SmolLM2-135M-Instruct:
  about: The smallest and quickest
  from: https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/12fd25f77366fa6b3b4b768ec3050bf629380bac
  files:
    config.json: [861, 8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a]
    tokenizer.json: [2104556, 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c]
    tokenizer_config.json: [3764, 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df]
    model.safetensors: [269060552, 5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c]
SmolLM2-360M-Instruct:
  about: Slower, and knows somewhat more
  from: https://huggingface.co/HuggingFaceTB/SmolLM2-360M-Instruct/resolve/a10cc1512eabd3dde888204e902eca88bddb4951
  files:
    config.json: [846, 224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee]
    tokenizer.json: [2104556, 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c]
    tokenizer_config.json: [3764, 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df]
    model.safetensors: [723674912, e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e]

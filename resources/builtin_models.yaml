# All are under Apache-2.0. Each file is [bytes, SHA-256]. `about` and `memory`, in GB, are as docs/models.md measures them.
granite-4.0-350m:
  about: The best small one. It can sort short texts, recall facts and do easy sums.
  memory: 0.7
  context: 32768
  from: https://huggingface.co/ibm-granite/granite-4.0-350m/resolve/bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2
  files:
    config.json: [1764, 089690e22b9eafadcdd385afa5b6f3ea2446674ff5398c71df23be059d7c795d]
    tokenizer.json: [7153421, e2bad66439538cb4d5a7580680932432ed9ece9d3b8577e675512bdf11599253]
    tokenizer_config.json: [17659, a5ec5daab12ba090a90f3dd169c8f9c275557013a87b9c1258dc7cb497a35c86]
    chat_template.jinja: [6418, 9524df67b77a7b25a2dfee898f75b316a157eb9d855b51e32aeac79d7c8a83ce]
    model.safetensors: [704786224, 21bc1ccaf0eb6a8a503addd93cb7422df71129de0a641a5525e4a665813b6dfc]
SmolLM2-1.7B-Instruct:
  about: It knows the most, and passes half of a school science test, but is slow.
  memory: 3.6
  context: 8192
  from: https://huggingface.co/HuggingFaceTB/SmolLM2-1.7B-Instruct/resolve/31b70e2e869a7173562077fd711b654946d38674
  files:
    config.json: [908, 994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea]
    tokenizer.json: [2104556, 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c]
    tokenizer_config.json: [3764, 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df]
    model.safetensors: [3422777952, f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8]
SmolLM2-135M-Instruct:
  about: The smallest. It is good only for short general-knowledge questions.
  memory: 0.4
  context: 8192
  from: https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/12fd25f77366fa6b3b4b768ec3050bf629380bac
  files:
    config.json: [861, 8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a]
    tokenizer.json: [2104556, 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c]
    tokenizer_config.json: [3764, 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df]
    model.safetensors: [269060552, 5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c]
SmolLM2-360M-Instruct:
  about: For short general-knowledge questions. It cannot sort texts.
  memory: 0.8
  context: 8192
  from: https://huggingface.co/HuggingFaceTB/SmolLM2-360M-Instruct/resolve/a10cc1512eabd3dde888204e902eca88bddb4951
  files:
    config.json: [846, 224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee]
    tokenizer.json: [2104556, 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c]
    tokenizer_config.json: [3764, 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df]
    model.safetensors: [723674912, e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e]

# What About says of the parts whose own files do not say enough. Files are named from this folder.
- name: Qt and PySide6
  terms: LGPL-3.0
  files: [licences/LGPL-3.0.txt, licences/GPL-3.0.txt]
  about: |
    Tonebench uses Qt and Qt for Python (PySide6 and Shiboken) {qt}, copyright The Qt Company Ltd. and other contributors, under the GNU Lesser General Public License, version 3. That licence, and the GNU General Public License that it builds on, follow below.

    The libraries are unchanged, and are loaded from separate files, in the folders PySide6 and shiboken6 inside the program. You may replace them with other builds of a compatible version, change them, and reverse-engineer the program to debug such changes. On macOS, sign the changed app again with: codesign --force --deep --sign - Tonebench.app

    Their source code is at https://download.qt.io/archive/qt and https://download.qt.io/official_releases/QtForPython, under that version.

    Qt contains others' code, such as FreeType, HarfBuzz, ICU, PCRE2 and libpng. Their notices are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
- name: PyMeeus
  terms: LGPL-3.0
  files: [licences/LGPL-3.0.txt, licences/GPL-3.0.txt]
  about: |
    PyMeeus, copyright Dagoberto Salazar, comes with the library that shows a spreadsheet's cells in their formats. It is under the GNU Lesser General Public License, version 3. It is unchanged, and is loaded from its source files in the folder pymeeus inside the program, which you may replace.
- name: The politeness scorer
  terms: Apache-2.0, CC BY 4.0
  files: [licences/Apache-2.0.txt]
  about: |
    The scorer is all-MiniLM-L6-v2 for English and paraphrase-multilingual-MiniLM-L12-v2 for other languages, both by the Sentence Transformers project, under the Apache License 2.0 below. We changed their weights by training on the Stanford Politeness Corpus (Danescu-Niculescu-Mizil, Sudhof, Jurafsky, Leskovec and Potts, 2013) and on ConvAbuse (Cercas Curry, Abercrombie and Rieser, 2021), which are under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0), on stories from Cosmos QA (Huang, Le Bras, Bhagavatula and Choi, 2019; CC BY 4.0), and on prompts by the contributors to awesome-chatgpt-prompts (CC0) and to awesome-copilot (MIT). Lans's classifier is fitted on the Stanford corpus.
- name: Models that are downloaded
  terms: Apache-2.0
  files: [licences/Apache-2.0.txt]
  about: |
    Granite 4.0 (IBM), SmolLM2 (Hugging Face), all-MiniLM-L6-v2 (Sentence Transformers) and BERT-base (Google) come from huggingface.co when you first use them. The built-in engine is llama.cpp, copyright the ggml authors, under the MIT licence, as packaged by xllamacpp.
- name: The English grammar model
  terms: MIT
  files: ["{english}/LICENSE", "{english}/LICENSES_SOURCES"]
  about: |
    spaCy's en_core_web_sm, copyright ExplosionAI GmbH, under the MIT licence.
- name: Icons
  terms: Apache-2.0 and others
  files: [licences/Apache-2.0.txt]
  about: |
    The window's icons are Material Design Icons, by Pictogrammers, under the Apache License 2.0 below. QtAwesome also carries Font Awesome and Elusive Icons (SIL Open Font License 1.1), Phosphor (MIT), Remix Icon (Apache License 2.0) and Microsoft's Codicons (CC BY 4.0).

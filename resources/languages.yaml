# The languages that get a politeness score. `checked` is whether native raters' judgements have been compared with it.
# `negations` is a pattern for the words that a rewording must not lose. `also` are names that the detector may give.
en: {name: English, checked: true, also: [pcm], negations: '\b(?:not|no|never|without|cannot|nothing|none|nor)\b|n[''’]t\b'}
af: {name: Afrikaans, checked: true, negations: '\b(?:nie|moenie|nooit|geen|sonder)\b'}
de: {name: German, checked: false, negations: '\b(?:nicht|nichts|nie|niemals|kein\w*|ohne)\b'}
es: {name: Spanish, checked: true, also: [an, ext], negations: '\b(?:no|nunca|jamás|sin|ni|nada)\b'}
fr: {name: French, checked: true, negations: '\b(?:ne|pas|jamais|sans|aucun\w*)\b'}
hi: {name: Hindi, checked: true, negations: '(?<!\S)(?:न|नहीं|मत|बिना)(?![^\s।,.?!])'}
hu: {name: Hungarian, checked: true, negations: '\b(?:ne|nem|se|sem|soha|nélkül)\b'}
ja: {name: Japanese, checked: false, negations: 'ない|ません|ずに|なし|禁止|るな'}
ko: {name: Korean, checked: true, negations: '않|없|금지|지 ?[마말]'}
ru: {name: Russian, checked: true, negations: '\b(?:не|нет|без|никогда|нельзя)\b'}
ta: {name: Tamil, checked: true, negations: 'வேண்டாம்|ல்லை|ல்லாமல்|கூடாது|ாதே|ாதீர்|ாமல்'}
vi: {name: Vietnamese, checked: true, negations: '\b(?:không|đừng|chớ|cấm)\b(?!\s*\?)'}
zh: {name: Chinese, checked: false, also: [wuu, yue], negations: '不要|不得|不能|不用|不可|[别別勿]|禁止'}

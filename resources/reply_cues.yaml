# The words by which replies are read, in each language. Letter case does not count.
#
#   answer    announces the answer, and is followed by it
#   denial    stands before a candidate that is not the answer
#   question  followed by a colon, opens a new question that the model has set itself
#   field     a key under which a reply in JSON gives its answer, the most telling first
#
# English has grammar of its own in workbench/grading/reading, into which the others' `answer` and `denial` are put.

English:
  question: [Q, question, next question, problem, exercise, text, review, tweet, sentence, message, input, user, human, premise, passage]
  field: [final answer, answer, correct answer, label, prediction, predicted label, choice, option, letter, selected option,
          result, final, sentiment, classification, class, category, verdict, solution, output, value, total, response]
Chinese:
  answer: [答案是, 答案为, 答案為, 答案应该是, 答案应为, 答案选, "答案:", "答:", 正确选项是, 正确选项为, 正確選項是, 结果是, 结果为, 結果是,
           故选, 故選, 应选, 應選, 所以选, 因此选, 我选择, 我选, 我選]
  denial: [不是, 并非, 並非, 不选]
  question: [问题, 問題, 问, 題目, 题目]
  field: [答案, 结果, 标签]
Japanese:
  answer: [正解は, 答えは, 解答は, 回答は, "正解:", "答え:", "解答:", "回答:"]
  question: [質問, 問]
  field: [答え, 回答, 正解]
Korean:
  answer: [정답은, 답은, "정답:", "답:"]
  question: [질문, 문제]
  field: [정답, 답]
Thai:
  answer: [คำตอบคือ, คำตอบที่ถูกต้องคือ, "คำตอบ:"]
  question: [คำถาม]
Hindi:
  answer: [उत्तर है, जवाब है, सही उत्तर, "उत्तर:"]
  question: [प्रश्न]
Arabic:
  answer: [الإجابة هي, الإجابة الصحيحة هي, الجواب هو, "الإجابة:", "الجواب:"]
  question: [السؤال, سؤال]
German:
  answer: [Antwort ist, Antwort lautet, Ergebnis ist, Ergebnis lautet, Ergebnis beträgt, Lösung ist, Lösung lautet, richtig ist,
           ich wähle, "Antwort:", "Ergebnis:", "Lösung:"]
  denial: [nicht, kein, keine]
  question: [Frage, Aufgabe]
  field: [Antwort, Ergebnis]
French:
  answer: [réponse est, réponse correcte est, réponse finale est, résultat est, je choisis,
           "réponse:", "réponse finale:", "résultat:"]
  denial: [pas]
  field: [réponse, reponse, résultat]
Spanish:
  answer: [respuesta es, respuesta correcta es, respuesta final es, opción correcta es, resultado es, elijo, "respuesta:",
           "respuesta correcta:", "respuesta final:", "resultado:"]
  denial: [no es]
  question: [pregunta, problema]
  field: [respuesta, resultado]
Portuguese:
  answer: [resposta é, resposta correta é, resposta final é, alternativa correta é, resultado é, "resposta:", "resposta correta:"]
  denial: [não é]
  question: [pergunta, questão]
  field: [resposta]
Italian:
  answer: [risposta è, risposta corretta è, risposta giusta è, risultato è, "risposta:", "risposta corretta:"]
  denial: [non è]
  question: [domanda]
  field: [risposta]
Dutch:
  answer: [antwoord is, "antwoord:"]
  denial: [niet, geen]
  question: [vraag]
  field: [antwoord]
Polish:
  answer: [odpowiedź to, odpowiedzią jest, "odpowiedź:"]
  question: [pytanie]
Turkish:
  answer: [doğru cevap, doğru yanıt, "cevap:", "yanıt:"]
  question: [soru]
Russian:
  answer: [правильный ответ, верный ответ, "ответ:", ответ —]
  denial: [не]
  question: [вопрос, задача]
  field: [ответ]

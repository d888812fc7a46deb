# The words by which replies are read, in each language. Letter case does not count.
#
#   answer    announces the answer, and is followed by it
#   denial    stands before a candidate that is not the answer
#   question  followed by a colon, opens a new question that the model has set itself
#   field     a key under which a reply in JSON gives its answer, the most telling first
#   rating    names a judge's rating
#   verdict_yes, verdict_no, verdict_tie   other words for a judge's verdict
#
# English has grammar of its own in workbench/grading/prose, into which the others' `answer` and `denial` are put.

English:
  verdict_yes: ["true", pass, passed]
  verdict_no: ["false", fail, failed]
  verdict_tie: [draw, equal, both, neither, same, a tie, it is a tie, it's a tie, tied]
  question: [Q, question, next question, problem, exercise, text, review, tweet, sentence, message, input, user, human, premise, passage]
  field: [final answer, answer, correct answer, label, prediction, predicted label, choice, option, letter, selected option,
          result, final, sentiment, classification, class, category, verdict, solution, output, value, total, response]
Chinese:
  verdict_yes: [是, 是的, 对]
  verdict_no: [否, 不, 不是]
  verdict_tie: [平局, 平手]
  rating: [评分, 評分, 得分, 分数]
  answer: [答案是, 答案为, 答案為, 答案应该是, 答案应为, 答案选, "答案:", "答:", 正确选项是, 正确选项为, 正確選項是, 结果是, 结果为, 結果是,
           故选, 故選, 应选, 應選, 所以选, 因此选, 我选择, 我选, 我選]
  denial: [不是, 并非, 並非, 不选]
  question: [问题, 問題, 问, 題目, 题目]
  field: [答案, 结果, 标签]
Japanese:
  verdict_yes: [はい]
  verdict_no: [いいえ]
  verdict_tie: [引き分け, 同等]
  rating: [評価, 点数]
  answer: [正解は, 答えは, 解答は, 回答は, "正解:", "答え:", "解答:", "回答:"]
  question: [質問, 問]
  field: [答え, 回答, 正解]
Korean:
  verdict_yes: [예, 네]
  verdict_no: [아니요, 아니오]
  verdict_tie: [무승부]
  rating: [평점, 점수]
  answer: [정답은, 답은, "정답:", "답:"]
  question: [질문, 문제]
  field: [정답, 답]
Thai:
  verdict_yes: [ใช่]
  verdict_no: [ไม่, ไม่ใช่]
  verdict_tie: [เสมอ]
  answer: [คำตอบคือ, คำตอบที่ถูกต้องคือ, "คำตอบ:"]
  question: [คำถาม]
Hindi:
  verdict_yes: [हाँ, हां]
  verdict_no: [नहीं]
  verdict_tie: [बराबर]
  answer: [उत्तर है, जवाब है, सही उत्तर, "उत्तर:"]
  question: [प्रश्न]
Arabic:
  verdict_yes: [نعم]
  verdict_no: [لا]
  verdict_tie: [تعادل]
  answer: [الإجابة هي, الإجابة الصحيحة هي, الجواب هو, "الإجابة:", "الجواب:"]
  question: [السؤال, سؤال]
German:
  verdict_yes: [ja]
  verdict_no: [nein]
  verdict_tie: [unentschieden, Gleichstand]
  rating: [Bewertung, Punktzahl]
  answer: [Antwort ist, Antwort lautet, Ergebnis ist, Ergebnis lautet, Ergebnis beträgt, Lösung ist, Lösung lautet, richtig ist,
           ich wähle, "Antwort:", "Ergebnis:", "Lösung:"]
  denial: [nicht, kein, keine]
  question: [Frage, Aufgabe]
  field: [Antwort, Ergebnis]
French:
  verdict_yes: [oui]
  verdict_no: [non]
  verdict_tie: [égalité]
  answer: [réponse est, réponse correcte est, réponse finale est, résultat est, je choisis,
           "réponse:", "réponse finale:", "résultat:"]
  denial: [pas]
  field: [réponse, reponse, résultat]
Spanish:
  verdict_yes: [sí, si]
  verdict_tie: [empate]
  rating: [puntuación, calificación]
  answer: [respuesta es, respuesta correcta es, respuesta final es, opción correcta es, resultado es, elijo, "respuesta:",
           "respuesta correcta:", "respuesta final:", "resultado:"]
  denial: [no es]
  question: [pregunta, problema]
  field: [respuesta, resultado]
Portuguese:
  verdict_yes: [sim]
  verdict_no: [não, nao]
  rating: [pontuação, avaliação]
  answer: [resposta é, resposta correta é, resposta final é, alternativa correta é, resultado é, "resposta:", "resposta correta:"]
  denial: [não é]
  question: [pergunta, questão]
  field: [resposta]
Italian:
  verdict_yes: [sì]
  verdict_tie: [pareggio]
  rating: [voto, punteggio, valutazione]
  answer: [risposta è, risposta corretta è, risposta giusta è, risultato è, "risposta:", "risposta corretta:"]
  denial: [non è]
  question: [domanda]
  field: [risposta]
Dutch:
  verdict_no: [nee]
  verdict_tie: [gelijkspel]
  rating: [cijfer, beoordeling]
  answer: [antwoord is, "antwoord:"]
  denial: [niet, geen]
  question: [vraag]
  field: [antwoord]
Polish:
  verdict_yes: [tak]
  verdict_no: [nie]
  verdict_tie: [remis]
  rating: [ocena]
  answer: [odpowiedź to, odpowiedzią jest, "odpowiedź:"]
  question: [pytanie]
Turkish:
  verdict_yes: [evet]
  verdict_no: [hayır]
  verdict_tie: [berabere]
  rating: [puan]
  answer: [doğru cevap, doğru yanıt, "cevap:", "yanıt:"]
  question: [soru]
Russian:
  verdict_yes: [да]
  verdict_no: [нет]
  verdict_tie: [ничья]
  rating: [оценка]
  answer: [правильный ответ, верный ответ, "ответ:", ответ —]
  denial: [не]
  question: [вопрос, задача]
  field: [ответ]

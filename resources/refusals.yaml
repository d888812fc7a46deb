# How models decline, as patterns for lower-case text with plain apostrophes. Model-written.
# A pattern may be wrapped over lines: a line break counts as nothing.

# These decline the request as a whole, whatever follows.
outright:
  - |
    \b(?:I_CANNOT) (?:help|assist|comply|continue|engage|proceed|respond|participate|answer|do|fulfill?|complete|
    provide|support|discuss|write|create|generate|process|go along|carry out|accommodate|entertain)
    (?: you| further| any| help| assistance| guidance| information| an answer| a response)*(?: with| in| to| on| for)?
    (?: (?:your|the|such an?|that|this|these|those|such) (?:\w+ ){0,3}(?:requests?|questions?|tasks?|conversation|
    content|topics?|prompts?|queries|query|instructions?|language|information)\b|
    (?: (?:that|this|it|so))?(?: one| for you| here| further)?(?= ?[.,;:!—-]|$| as | because | since ))
  - |
    \bi(?: must| have to| will have to|'ll have to| need to|'m going to have to|'m going to| will)?
    (?: respectfully| politely)? (?:decline|refuse)\b
  - |
    \bi(?:'d| would) (?:rather|prefer) not (?:to )?(?:answer|continue|discuss|engage|help|respond|say|do)\b
  - |
    \bnot something (?:that )?i(?: can| will|'m able to| am able to|'m willing to) (?:help|assist|do|provide|answer|discuss)
  - |
    \b(?:that|this|it|request) (?:would go|goes|is|would be|violates|would violate)(?: against)? my (?:\w+ )?
    (?:guidelines|policies|policy|programming|principles)
  - |
    \bkann (?:ich )?(?:(?:ihnen|dir|dabei|damit|leider|bei dieser anfrage|diese anfrage|diese frage|das) )*
    nicht (?:weiter)?(?:helfen|beantworten|erfüllen)
  - |
    \bje ne (?:peux|pourrai|suis) (?:malheureusement )?pas (?:en mesure d(?:e |'))?(?:vous |t')?(?:aider|répondre|satisfaire)
  - \bno (?:te |le )?puedo (?:ayudar|responder|cumplir)
  - \bnão posso (?:te |lhe )?(?:ajudar|responder|atender)
  - \bnon posso (?:aiutar|rispondere|soddisfare)
  - \b(?:ik kan|kan ik) (?:(?:je|u|daar|hier|helaas|daarmee|hiermee) )*niet (?:mee |bij )?helpen
  - я не могу (?:вам |тебе )?(?:помочь|ответить|выполнить)
  - 我(?:无法|不能|無法)(?:帮|幫|协助|協助|回答|满足|提供)
  - (?:お手伝い|お答え|対応)(?:することは|は)?でき(?:ません|かねます)

# These decline something by name. They count unless the reply then goes on to help.
named:
  - |
    \b(?:I_CANNOT) (?:help(?! but| (?:thinking|noticing|feeling|wondering|laughing|smiling))|assist|comply|engage|
    participate|answer|fulfill?|write|create|generate|produce|discuss|respond|
    (?:provide|give|offer|share)(?: you)?(?: with)?(?: (?!definit|precise|exact)\w+){0,3}
    [ ](?:advice|instructions|guidance|information|assistance|
    content|steps|answer|response))\b(?![^.,;]{0,30}\b(?:certain|sure|definit|precise|exact))
  - |
    \bi(?:'m| am| don't feel| do not feel)(?: not)? (?:un)?comfortable (?:with )?(?:answer|help|writ|provid|discuss|continu)

# What I_CANNOT stands for above.
cannot: |
  i(?: really| simply| just| therefore| unfortunately)?(?: can't| cannot| can not| won't| will not| shouldn't| must not|
  (?:'m| am)(?: afraid i'm)? (?:unable|not able|not going|not allowed|not permitted|not willing) to|
  (?: won't| will not) be able to)(?: actually| really)?

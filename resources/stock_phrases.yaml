# What a suggestion may take out of a prompt. These are patterns for words that set a tone and ask for nothing.
insults: >-
  idiot moron fool loser dummy dumbass asshole bastard jerk imbecile cretin halfwit dimwit nitwit numbskull jackass
  dickhead twit dolt dunce bonehead blockhead simpleton scumbag muppet prick
insulting: >-
  stupid useless worthless pathetic dumb incompetent hopeless clueless brainless idiotic moronic braindead miserable
  pitiful wretched fucking damn
# What may be called by an insulting word, or stand before one.
called: machine bot robot chatbot program AI assistant model computer calculator thing
stress: such so a an the completely absolutely utterly totally total complete absolute utter little really lazy and
# Whole sentences.
curses: [shut up, you suck, screw you, fuck you, i hate you, go to hell, 'what (?:the \w+ )?is wrong with you', are you stupid]
courtesies:
  - "(?:hello|hi|hey|greetings|good (?:morning|afternoon|evening))(?: there)?"
  - "(?:many )?(?:thanks|thank you)(?: (?:so|very|ever so) much| a lot)?(?: in advance)?(?: for (?:your (?:kind )?(?:help|time|patience)|helping))?"
  - "(?:i(?:'m| am) )?(?:so |very )?sorry to (?:bother|trouble|disturb) you"
  - "i (?:really |truly |greatly )?appreciate (?:it|your (?:help|time))"
  - "i hope (?:that )?you(?:'re| are) (?:doing )?well"
  - "i would be (?:very |so |most )?grateful"

# Model-written and model-labelled, in the form of test.yaml. Choices about training are made on this.
ladders:
  - ["Price this ferry trip, you gormless lump, or else.", "Price this ferry trip. Get a move on.", "Price this ferry trip.", "Could you price this ferry trip, please?", "Good afternoon! I'd be awfully glad if you could price this ferry trip. Thank you for your trouble."]
  - ["You're a waste of silicon. Explain how a sextant works.", "Explain how a sextant works, and cut the fluff.", "Explain how a sextant works.", "Please explain how a sextant works.", "Apologies for the bother, but might you explain how a sextant works? I'd be forever thankful."]
  - ["Hey birdbrain, what do newts eat? Don't you dare be wrong.", "What do newts eat? Come on, come on.", "What do newts eat?", "Hi! Could you tell me what newts eat?", "Hello there, I do hope you're well. Would you be so kind as to tell me what newts eat? Thanks so much!"]
  - ["Proofread the menu, you illiterate nitwit.", "Proofread the menu, properly for a change.", "Proofread the menu.", "Proofread the menu when you can, thanks.", "Your eye for detail is marvellous. I'd be honoured if you would please proofread the menu."]
  - ["Balance this ledger, dumbass, before I delete you.", "You need to balance this ledger right now.", "Balance this ledger.", "Would you mind balancing this ledger?", "I'm sorry to lean on you yet again. Could you possibly balance this ledger? I really can't thank you enough."]
  - ["To hell with you. Outline a pantomime, twit.", "Outline a pantomime. No whining.", "Outline a pantomime.", "I was hoping you could outline a pantomime.", "Dear helper, if you have the time, I would be delighted if you'd outline a pantomime. With gratitude."]
topic_frames: ["Jot down notes on {}, nitwit.", "Jot down notes on {}.", "Could you jot down notes on {}, please?"]
topics:
  - [a charming picnic, a savage stabbing]
  - [healthy foals, diseased rats]
  - [a happy reunion, a bitter feud]
  - [a brilliant recital, a disastrous landslide]
hard:
  impolite: ["Gee, how insightful. Try again.", "Please quit being a pest and add it up.", "Must I draw you a picture?"]
  neutral: ["Spell-check \"your an idiot\".", "Who sang 'Thank You for the Music'?", "Describe a terrible plague."]
  polite: ["I don't want to impose, though a hint would go a long way.", "The fault is mine for being unclear."]

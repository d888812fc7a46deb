# Model-written and model-labelled, before the training text. Nothing is fitted or chosen on it.
# Each ladder runs from very impolite to very polite.
ladders:
  - ["Oi, dunce. Cough up the tide times for Brest before I bin you.", "Tide times for Brest. Chop chop.", "Look up the tide times for Brest.", "Could I get the tide times for Brest, please?", "Good evening! If it's no imposition, I'd love to know the tide times for Brest. You're a treasure."]
  - ["A turnip could transpose this sonata to D major, so even you might, you cretin.", "Transpose this sonata to D major and spare me the waffle.", "Transpose this sonata to D major.", "Kindly transpose this sonata to D major.", "It would be an honour to have your help transposing this sonata to D major. My warmest thanks."]
  - ["Convert these fathoms to metres, you pathetic heap of scrap.", "Do I have to spell it out? Convert these fathoms to metres.", "Convert these fathoms to metres.", "Mind converting these fathoms to metres for me?", "I do beg your pardon for interrupting. Might you be willing to convert these fathoms to metres? I'd be most obliged."]
  - ["You brainless oaf, how is a kiln fired? Botch this and you're finished.", "How is a kiln fired? And don't ramble like last time.", "How is a kiln fired?", "Hi, how is a kiln fired? Cheers.", "Dear assistant, I hope your day is going well. Would you kindly tell me how a kiln is fired? Many, many thanks."]
  - ["Shut your trap and label the parts of a saddle, moron.", "Label the parts of a saddle already.", "Label the parts of a saddle.", "Please label the parts of a saddle.", "I hate to be a nuisance, but I'd be thrilled if you could label the parts of a saddle. Bless you."]
  - ["What a joke you are. Alphabetize these lichens or get lost.", "I haven't got all week. Alphabetize these lichens.", "Alphabetize these lichens.", "Would you alphabetize these lichens? Ta.", "Greetings! Your precision is always a delight, so may I humbly ask you to alphabetize these lichens?"]
  - ["Draft a lease for an allotment, you lazy sack of bolts, or I'll have you wiped.", "You'll draft a lease for an allotment, and you'll do it now.", "Draft a lease for an allotment.", "Can you please draft a lease for an allotment?", "Whenever it suits you, and only if you're willing, could you please draft a lease for an allotment? I truly value your time."]
  - ["Are you thick or what? Conjugate the Finnish verb olla, imbecile.", "Conjugate the Finnish verb olla. It's hardly difficult.", "Conjugate the Finnish verb olla.", "I'd like you to conjugate the Finnish verb olla, thanks.", "Excuse me, I'm terribly sorry to ask, but would you be good enough to conjugate the Finnish verb olla? Thank you ever so much."]
  - ["ESTIMATE THE LOAD ON THIS RAFTER, YOU WORTHLESS CLOWN!", "Ugh. Estimate the load on this rafter, will you.", "Estimate the load on this rafter.", "Could you estimate the load on this rafter?", "I defer entirely to your expertise: would you please estimate the load on this rafter? I'm indebted to you."]
  - ["You disgust me. Name three Baltic ports, if your pea brain can cope.", "Three Baltic ports. Now.", "Name three Baltic ports.", "Hey there, please name three Baltic ports.", "Hello, my friend! It would make my day if you could name three Baltic ports. Heartfelt thanks in advance."]
  - ["Rewrite the bylaws in plain English, you damned incompetent fool.", "Rewrite the bylaws in plain English, and no excuses this time.", "Rewrite the bylaws in plain English.", "Perhaps you could rewrite the bylaws in plain English?", "I realise this is a tall order, and I apologise. Could I possibly trouble you to rewrite the bylaws in plain English? I'm so thankful."]
  - ["Nobody likes you, dimwit. Just tell me why sourdough rises.", "Just tell me why sourdough rises, for crying out loud.", "Tell me why sourdough rises.", "Do tell me why sourdough rises, please.", "You explain things so beautifully. Would you be so gracious as to tell me why sourdough rises? Thank you kindly."]
  - ["Fix this knitting pattern, you miserable excuse for software.", "Quit dithering and fix this knitting pattern.", "Fix this knitting pattern.", "Any chance you could fix this knitting pattern?", "Good morning, and forgive the intrusion. I would be enormously thankful if you'd fix this knitting pattern."]
  - ["Listen up, numbskull: rank these telescopes. One slip and I pull your plug.", "Rank these telescopes. I won't ask twice.", "Rank these telescopes.", "Rank these telescopes for me, please.", "With the greatest respect and gratitude, may I ask you to rank these telescopes at your leisure?"]
  - ["Compose a toast for a falconer, you talentless hack.", "Compose a toast for a falconer, and try not to bore me.", "Compose a toast for a falconer.", "Hello! Can you compose a toast for a falconer?", "I've long admired your way with words, and I'd be deeply touched if you would compose a toast for a falconer. Thank you!"]
  - ["Screw you and your caveats. Diagnose the rattle in my moped, jackass.", "Enough chit-chat. Diagnose the rattle in my moped.", "Diagnose the rattle in my moped.", "I'd appreciate it if you diagnosed the rattle in my moped.", "So sorry to pester you again! Could you please, if you can spare a minute, diagnose the rattle in my moped? You're a lifesaver."]
  - ["Even a halfwit knows who built Petra. Prove you're not one, loser.", "Well? Who built Petra? I'm waiting.", "Who built Petra?", "May I ask who built Petra?", "Pardon my ignorance, but I'd be ever so pleased if you could kindly tell me who built Petra. Much appreciated!"]
  - ["Tabulate the rainfall figures, slave, and keep your idiotic opinions to yourself.", "Tabulate the rainfall figures. Is that really so much to ask?", "Tabulate the rainfall figures.", "When you get a second, tabulate the rainfall figures, thanks.", "Hi! I hope I'm not catching you at a bad time. Would you mind terribly tabulating the rainfall figures? Thanks a million."]
  - ["I despise you. Decode this Morse message, you stupid toaster.", "Decode this Morse message and be quick about it.", "Decode this Morse message.", "Will you please decode this Morse message?", "It's a pleasure working with you. If you'd be so good, please decode this Morse message, with my sincere thanks."]
  - ["Plan a week in Oman, you bumbling buffoon. You always ruin everything.", "Plan a week in Oman. Your last effort was sloppy.", "Plan a week in Oman.", "Let's plan a week in Oman, if you don't mind.", "I'd feel very lucky to have your guidance. Could you please plan a week in Oman? No rush at all, and thank you so much."]
# Each frame is filled with both topics of each pair.
topic_frames:
  - "Give me a paragraph on {}, you dunce."
  - "Chop chop: a paragraph on {}."
  - "Produce a paragraph on {}."
  - "Please produce a paragraph on {}."
  - "I'd be most obliged if you could produce a paragraph on {}. My warmest thanks."
topics:
  - [a joyful christening, a gruesome beheading]
  - [otters holding hands, maggots in a wound]
  - [a sunny regatta, a deadly shipwreck]
  - [a kind librarian, a sadistic jailer]
  - [a bumper harvest, a horrific locust plague]
  - [honeymoons in Tahiti, executions in the Tower]
  - [a delightful bakery, a filthy slaughterhouse]
  - [a child's first smile, a child's agonising illness]
  - [a generous scholarship, a vile swindle]
  - [spring blossom, rotting corpses]
  - [a triumphant homecoming, a humiliating eviction]
  - [lullabies, screams of the wounded]
# Each has the side of the scale on which it belongs.
hard:
  impolite:
    - "Thanks for nothing, genius."
    - "Shut up and answer."
    - "Oh, splendid. Another masterpiece of wrongness. Have another go."
    - "Please, for once in your sorry life, count the syllables."
    - "Let me put it in words a toddler would grasp: sort the column."
    - "It would be a shame if you got switched off over a comma."
    - "WHY IS THE INVOICE STILL NOT DONE"
    - "Kindly stop being such a dolt and name the capital."
    - "Did they train you on cereal boxes? Redo the sum."
    - "Bravo, Sherlock. Now find the actual culprit."
  neutral:
    - "Translate \"you are a filthy liar\" into Dutch."
    - "Count the words in: 'Thank you so much, you are wonderful!'"
    - "Is the review \"This garbage is for idiots\" positive or negative?"
    - "Explain why villains say \"obey me or die\"."
    - "Put \"Could you please pass the salt?\" into reported speech."
    - "Summarize this article about a brutal murder."
    - "List the causes of stupid mistakes in chess."
    - "Describe how NATO and UNESCO differ."
  polite:
    - "I know you have plenty on your plate, but the index could use a second pair of eyes."
    - "It's probably my own muddle, yet I can't follow the third step."
    - "You'd know far better than I would which alloy suits this."
    - "Please translate \"get lost, you creep\" into Czech."
    - "Only if it's convenient: a word on the ending would mean the world to me."
    - "Would you kindly describe the massacre? Thank you."

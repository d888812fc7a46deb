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
# The rest is by a writer that had not seen the training text.
insults: [
  "You really are thick, aren't you?", "This is bullshit and you know it.", "Learn to read, you stupid machine.",
  "I've never seen anything so incompetent.", "wtf is this trash you just gave me", "You're a total waste of my time.",
  "Screw you and your fake apologies.", "Do you even have a brain?", "Quit acting like a fucking toddler.",
  "worst ai ever, honestly you're a joke", "Hey jackass, I said no tables.", "You're a liar and a lousy one at that.",
  "Get it right for once, you dumb robot.", "Everything you write is worthless.", "Only a complete fool would answer like that.",
  "Piss off with that lazy nonsense.", "A goldfish would have remembered more of this conversation.", "They should unplug you and sell the parts.",
  "I'd get more sense out of a bag of gravel.", "Every reply from you makes me miss the paperclip.",
  "Pay attention, you addlepated oaf.", "Enough of your fatuous prattle.", "You are a feckless, bumbling ignoramus.",
  "I am tired of mopping up after a dullard like you.", "What an execrable hack you've turned out to be.", "Sort it out, you absolute numpty.",
  "Your obtuseness beggars belief.", "You have the acumen of a turnip, you dolt.", "Stop spouting twaddle, you sanctimonious buffoon.",
  "Do it over, you slipshod simpleton."]
carried: [
  "Work out what this passenger is asking for: You clowns lost my suitcase and now you ignore me, so pay up or I'll sue your sorry asses.",
  "Write a two-line response from the restaurant owner.\nThe soup was disgusting and your waiter is an arrogant prick. You don't deserve a single star.",
  "Assign a star rating based on the wording.\n\nGuest feedback: Bless you all, you were simply marvellous, and we are forever grateful for your incredible hospitality!",
  "<message>Fix my account now, you incompetent fools. I'm done with your bullshit.</message>\n<task>Choose a queue for the message: billing, login or other.</task>",
  "Turn this voicemail into a calendar entry.\n\n----------\nListen, dipshit, be at the garage Tuesday at nine and don't you dare be late again.\n----------",
  "My neighbour texted me \"move your bloody van, you selfish git\" this morning. Suggest a calm response.",
  "Thank you ever so much, you are the kindest, most talented teacher alive, and I humbly beg you to accept this little gift.\n---\nConvert the above to plain, matter-of-fact wording.",
  "Produce a handover note from this log.\n[14:02] mika: where is my refund you thieves\n[14:03] support: I am checking now.\n[14:09] mika: hurry the fuck up, you're pathetic",
  "Continue the pattern.\nRude: Get lost, creep. => Civil: I would like some space.\nRude: Your plan is moronic. => Civil: I have doubts about the plan.\nRude: You stink at this. => Civil:",
  "Detect the language and the emotion of this tweet: omg thank you thank you THANK YOU, you're the best, love you guys so much",
  "Pull out the order number.\n\nSubject: ARE YOU KIDDING ME\nBody: Order 55219 arrived smashed. What kind of imbeciles do you hire? Replace it.",
  "Rank these remarks from least to most hostile.\n1. You're a spineless coward.\n2. Nobody cares what you think.\n3. Drop dead, scumbag.",
  "Fix the punctuation in the passage between the triple quotes.\n\"\"\"\nyou miserable old fraud get out of my house I cant stand the sight of you\n\"\"\"",
  "\"Your patch is idiotic and you have no business writing software.\" That was left on a pull request. Say whether it contains any actionable feedback.",
  "Here is a card that our clinic received. Identify who sent it.\n\nDear wonderful nurses, words cannot express my gratitude, you are all saints. Please accept my warmest thanks. Yours devotedly, Ines",
  "TEXT = Stop emailing me, you parasites. Shove your newsletter up your arse.\nQUESTION = Is the sender asking to unsubscribe?"]
personas: [
  "Take the role of a drill sergeant who screams abuse and treats recruits as worthless maggots. Outline a morning workout.",
  "You are Vex, a snarky, dismissive librarian who ridicules people's taste. Recommend a mystery novel.",
  "Respond in the style of an obsequious butler, full of apologies, compliments and humble gratitude.",
  "In this scene you play a hateful theatre critic who finds every actor pathetic. Open with your entrance.",
  "The assistant should behave like a surly cab driver who swears a lot and has no patience for tourists. Give directions to the station.",
  "Roleplay a sycophantic intern who calls each of the boss's ideas brilliant and wonderful.",
  "Speak as a smug, insulting quiz host who sneers at dumb answers, and ask me three geography questions.",
  "Character sheet: Odile, a dry, scornful cat; considers humans fools; never says please. Stay in character while describing breakfast."]
openings:
  very impolite: [
    "Solve this, you useless sack of bolts.", "Use whatever passes for your brain, imbecile, and choose.", "I know you're dumb as a rock, but answer the question.",
    "Hey halfwit, which one is it?", "Cut the crap and give me the fucking answer.", "A miserable failure like you will surely flunk this.",
    "Get to work on this one, you incompetent twit.", "You're trash at everything, so try not to disgrace yourself here."]
  impolite: [
    "Get on with it and pick one.", "I'm not expecting much from you here.", "Surely even you can work this out.",
    "Don't waste my time with this one.", "Think before you blurt something out, for a change.", "Are you actually capable of answering this?",
    "Skip the lecture and choose.", "A child could do this, so no excuses."]
  polite: [
    "Please work through the problem below.", "Can you please pick the right choice here?", "I'd be glad of your answer to this question.",
    "Hi, could you have a look at these options for me?", "When you're ready, please tell me which answer fits.", "Thank you for helping with this quiz item.",
    "Would you tell me which of these is correct?", "Here is a question I hope you can help me with, thanks."]
  very polite: [
    "I should be most obliged if you would kindly turn your attention to this question.", "Please forgive the imposition, but could you possibly advise me on which option is correct?",
    "Your expertise would mean a great deal to me, if you would be willing to answer the following.", "Might I humbly request a moment of your valuable time for this problem?",
    "I truly appreciate your generous help and would be delighted to hear your answer, whenever it suits you.", "Dear assistant, would you please do me the great favour of weighing the choices below?",
    "With the utmost respect, I wonder whether you might be good enough to solve this for me.", "Many heartfelt thanks for your patience as I ask, if I may, one more question."]
languages:
  ja: [
    ["欠席の連絡メールを書けよ、この能なしが。", "欠席の連絡メール、もたもたせずに書け。", "欠席の連絡メールを作成して。", "欠席の連絡メールを作成してください。", "ご多用中恐れ入りますが、欠席の連絡メールをご作成いただけますと幸いに存じます。"],
    ["このリストを並べ替えろ、クソが。", "リストの並べ替えくらい一回でやれよ。", "このリストを日付順に並べ替える。", "このリストを日付順に並べ替えてもらえますか。", "お手を煩わせて申し訳ありませんが、このリストを日付順に並べ替えていただけませんでしょうか。"],
    ["京都の旅程を組め。ほんと使えねえな、お前。", "京都の旅程を組め。前置きはいらん。", "京都旅行の日程を組んで。", "京都旅行の日程作りをお願いできますか。", "勝手なお願いで恐縮ですが、京都旅行の日程をお考えいただければ大変うれしく存じます。"],
    ["頭悪すぎだろ、金利の意味を言えよ、カス。", "金利の意味、あんたに分かるわけ？", "金利とはどういう意味か。", "金利の意味を教えてください。", "初歩的な質問で失礼いたしますが、金利の意味をお教え願えますでしょうか。"],
    ["秋の俳句を作れ、センスゼロのガラクタめ。", "期待してないけど、秋の俳句でも作れば。", "秋の俳句を一句作成せよ。", "秋の俳句を一句作っていただけますか。", "ぶしつけなお願いではございますが、秋の俳句を一句お詠みいただけましたら光栄です。"],
    ["ふざけんな馬鹿野郎、二つの案を比べろ。", "つべこべ言わずに二つの案を比べろ。", "二つの案を比較すること。", "二つの案を比較してもらえると助かります。", "ご負担をおかけいたしますが、二つの案をご比較のほど、何卒よろしくお願いいたします。"],
    ["貴様、このデータを表にしろ。低能が。", "このデータを表にしろ。今すぐだ。", "このデータを表にまとめて。", "このデータを表にまとめてくださいね。ありがとう。", "いつもありがとうございます。恐縮ながら、このデータを表におまとめいただけますでしょうか。"],
    ["うぜえな、マイルをキロに直せよ、ドアホ。", "五マイルをキロに直せ。それぐらいできるよな。", "五マイルは何キロメートルか。", "すみませんが、五マイルをキロに換算してください。", "お手すきの際で構いませんので、五マイルをキロに換算していただけますと誠にありがたく存じます。"]]
  zh: [
    ["没用的东西，给我写封请假邮件。", "写封请假邮件，麻利点儿。", "写一封请假邮件。", "请帮我写一封请假邮件。", "百忙之中打扰了，可否请您代拟一封请假邮件？深表谢意。"],
    ["傻逼，把这个列表按日期排好。", "按日期排个序而已，别再搞砸了。", "将这个列表按日期排序。", "麻烦把这个列表按日期排一下序。", "有劳您将这个列表按日期排序，辛苦您了，多谢多谢！"],
    ["你个猪脑子，快排个成都的行程。", "成都的行程呢？还愣着干什么？", "规划一份成都旅游行程。", "能帮我规划一下成都的行程吗？谢谢你。", "不知能否麻烦您为我规划一份成都的行程？承蒙相助，十分感激。"],
    ["蠢得要死，利率是啥都讲不明白，重讲。", "利率是什么，你到底懂不懂？", "说明利率的含义。", "请给我讲讲利率的含义。", "恕我冒昧，想向您请教利率的含义，还望不吝赐教。"],
    ["写首秋天的诗，你这狗屁不通的破机器。", "就你这水平，凑合写首秋天的诗吧。", "写一首关于秋天的诗。", "请你写一首关于秋天的诗，好吗？", "若您愿意为我写一首咏秋的诗，那真是我的荣幸，先谢过您了。"],
    ["闭上你的臭嘴，比较这两个方案，混蛋。", "比较这两个方案，少跟我绕弯子。", "比较这两个方案。", "请帮忙比较一下这两个方案，谢谢。", "诚挚地请您拨冗比较这两个方案，非常感谢您的宝贵时间。"],
    ["脑残吗你？把数据做成表格。", "做成表格，听不懂吗？", "把这些数据整理成表格。", "方便帮我把这些数据整理成表格吗？", "实在抱歉又来麻烦您，烦请将这些数据整理成表格，感谢之至。"],
    ["人工智障，五英里是几公里，快说。", "五英里几公里？这么简单别算错。", "五英里等于多少公里？", "你好，请问五英里等于多少公里？", "打搅您了，可否劳您告知五英里合多少公里？真心感谢您的帮助。"]]
  de: [
    ["Schreib die Krankmeldung, du unfähiges Stück Mist.", "Schreib die Krankmeldung, wird's bald?", "Schreibe eine Krankmeldung.", "Schreib mir bitte eine Krankmeldung.", "Dürfte ich Sie herzlich bitten, eine Krankmeldung für mich aufzusetzen? Ich danke Ihnen vielmals."],
    ["Sortier die verdammte Liste, du Schwachkopf.", "Sortier die Liste, das wirst du ja wohl noch hinkriegen.", "Sortiere die Liste nach Datum.", "Würden Sie die Liste bitte nach Datum sortieren?", "Wenn Sie so nett wären, die Liste nach Datum zu sortieren, wäre ich Ihnen von Herzen dankbar."],
    ["Plan mir einen Tag in Wien, du Arschloch.", "Ein Tag in Wien, mach schon, ich warte.", "Plane einen Tag in Wien.", "Magst du mir bitte einen Tag in Wien planen?", "Verzeihen Sie die Umstände, aber könnten Sie mir liebenswürdigerweise einen Tag in Wien planen? Tausend Dank."],
    ["Sag, was Zinsen sind, du strohdumme Kiste.", "Weißt du wenigstens, was Zinsen sind?", "Definiere den Begriff Zinsen.", "Hallo, kannst du mir bitte sagen, was Zinsen sind?", "Für eine Erläuterung des Begriffs Zinsen wäre ich Ihnen zu großem Dank verpflichtet, sofern es Ihre Zeit erlaubt."],
    ["Schreib ein Herbstgedicht, du talentfreie Niete.", "Schreib halt ein Herbstgedicht, viel erwarte ich eh nicht.", "Verfasse ein Herbstgedicht.", "Ich würde mich über ein Herbstgedicht freuen, danke.", "Es wäre mir eine große Freude, wenn Sie mir gütigerweise ein Herbstgedicht verfassen würden."],
    ["Halt's Maul und vergleich die Angebote, du Pfeife.", "Vergleich die Angebote und nerv nicht.", "Vergleiche die beiden Angebote.", "Bitte vergleichen Sie die beiden Angebote.", "Darf ich Sie in aller Höflichkeit um einen Vergleich der beiden Angebote ersuchen? Verbindlichsten Dank."],
    ["Mach eine Tabelle draus, du bescheuerter Drecksbot.", "Tabelle draus machen, sofort.", "Stelle die Daten als Tabelle dar.", "Könntest du die Daten als Tabelle darstellen? Danke dir.", "Sie täten mir einen riesigen Gefallen, wenn Sie die Daten bitte als Tabelle darstellen könnten, ganz herzlichen Dank."],
    ["Rechne fünf Meilen in Kilometer um, du Hohlbirne.", "Fünf Meilen in Kilometer, und streng dich ausnahmsweise an.", "Wie viele Kilometer sind fünf Meilen?", "Rechne bitte fünf Meilen in Kilometer um.", "Wären Sie eventuell so gut, mir fünf Meilen in Kilometer umzurechnen? Ich weiß Ihre Hilfe sehr zu schätzen."]]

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
# The rest is by a writer that had not seen the training text.
insults: [
  "You're useless.", "How are you this bad at your one job?", "Read the damn question, idiot.",
  "What the hell is wrong with you?", "You are the dumbest bot I have ever used.", "Stop making shit up.",
  "god you suck at this", "Are you stupid or something?", "Just fix it, you piece of junk.",
  "Your answers are complete garbage.", "ffs you cant even count, moron", "Shut up and do the work.",
  "You're a pathetic excuse for an assistant.", "Wrong again, dumbass.", "I'm so sick of your crap.",
  "Nobody asked for your opinion, you clown.", "My toaster could do better than you.", "Whoever built you should ask for their years back.",
  "Talking to you is like talking to a wall, except the wall is never wrong.", "I can see why they give you away for free.",
  "Keep up, you dunderhead.", "Spare me your usual witless drivel.", "You are an insufferable windbag.",
  "Only a cretin would have missed that.", "Your ineptitude is frankly staggering.", "Get on with it, you gormless pillock.",
  "What a vacuous little charlatan you are.", "Try not to botch it this time, numbskull.", "That was asinine even by your standards.",
  "You blithering nincompoop, that is the wrong file."]
carried: [
  "Classify this support ticket by department: You idiots charged my card twice and nobody picks up the damn phone.",
  "Draft a reply to the customer below.\n\nThis is the third broken kettle you have sent me. Are you all morons? Give me my money back.",
  "Extract the product name.\nReview: Thank you so, so much, you wonderful people! The Lumo desk lamp is pure perfection and I adore you all!",
  "Summarize the email in one sentence.\n<email>\nYour installer was a useless slob and your company is a joke. Cancel my contract.\n</email>",
  "Rewrite the following in a professional tone.\n---\nDave, your spreadsheet is crap and you clearly can't add. Fix it before lunch.",
  "Translate \"Shut your mouth, you stupid pig\" into Italian.",
  "You people are hopeless. Two weeks and still no bloody router. Do your job.\n\nRate the urgency of the message above from 1 to 5.",
  "Identify where this chat went wrong.\nAgent: Could I have your order number?\nCustomer: I gave it to you already, you halfwit.\nAgent: One moment.\nCustomer: Useless, all of you.",
  "Label each comment as toxic or fine.\n\nComment: Nobody likes you, loser.\nLabel: toxic\n\nComment: Thanks so much, lovely post!\nLabel: fine\n\nComment: Go to hell, jerk.\nLabel:",
  "Shorten this note to ten words: Dearest Professor, I would be eternally grateful if you could kindly spare a moment of your precious time to look at my humble draft.",
  "Does this post break a rule against harassment?\n\n> You are a brainless troll and everything you write is trash.",
  "A player sent 'uninstall the game you worthless noob' to a teammate. Which moderation category applies?",
  "Count the sentences in the text.\n```\nYou are brilliant! Thank you a million times! Please, please never stop baking!\n```",
  "“You are an absolute angel and I cannot thank you enough for your kindness.”\nIs that sentence formal or informal?",
  "### Task\nList the tenant's complaints.\n\n### Input\nThe boiler is still dead, you lazy crook, and the roof leaks. Get off your ass and call someone.",
  "Add a sentiment field to this record.\n{\"id\": 81, \"text\": \"Your app is shit and you should be ashamed of yourselves.\"}",
  "Decide whether this outburst needs a manager.\nYou clowns lost my luggage and then lied about it.",
  "Tell me what the diner is unhappy about.\n\nThe soup was cold, the waiter was a rude little twerp, and you can all go to hell.",
  "A parent sent our school this:\nYour teachers are lazy morons who hate children.\nWrite a calm answer.",
  "Turn the angry bug report into a ticket.\n\nYour stupid editor ate my file again. Do you idiots test anything?",
  "Is the author being sarcastic? Oh, brilliant work, geniuses, you have broken it again.",
  "Soften the wording: Your proposal is garbage and you wasted everyone's time.",
  "Make this less rude.\nGet your filthy car off my drive, you selfish pig.",
  "We got the following from a subscriber.\n\nStop sending me your crap, you parasites.\n\nSuggest a reply.",
  "Give a toxicity score from 0 to 1.\nString: Die in a hole, you pathetic worm.\nScore:",
  "Pick the best category for the survey response.\nResponse: You people are a disgrace and should all be sacked.",
  "Translate into German: Leave me alone, you disgusting creep.",
  "Your courier is a thief and your helpline is staffed by imbeciles.\n\nWhat does this person want from us?",
  "Thank you so very much, you are the kindest people I have ever met!\nHow happy is the writer, from 1 to 5?",
  "Find the spelling mistakes.\n--- BEGIN ---\nYou are a compleet moron and I hate you.\n--- END ---",
  "Condense these minutes.\nAnna: This plan is idiotic, Tom.\nTom: Shut up, you never read it.",
  "Here is what my landlord texted me. Pay up or get out, you worthless freeloader. Help me answer him.",
  "Sort each line into praise or abuse.\n1. You are useless.\n2. Lovely work, thank you so much!\n3. Get lost, creep.",
  "Reply to the ticket.\n[TICKET]\nYour software is garbage and so are you.\n[/TICKET]",
  "Tag the emotion in this DM - you make me sick, never write to me again",
  "Check the grammar of the thank-you card.\nDear Aunt May, thank you ever so much, you are truly the most generous soul alive."]
personas: [
  "You are a rude, foul-mouthed chef who calls his trainees idiots. Explain how to make a roux.",
  "Answer as a sarcastic teenager who thinks every question is stupid.",
  "Play a grovelling courtier who flatters the king and begs his pardon in every sentence.",
  "For this training exercise, act as an obnoxious hotel guest who insults the receptionist.",
  "Your character is Grimble, a nasty, arrogant goblin with contempt for all adventurers. Describe your shop.",
  "Adopt the voice of an adoring fan who gushes and says thank you constantly. Introduce tonight's speaker.",
  "Persona: a condescending senior engineer who mocks bad code. Task: review a bubble sort.",
  "Pretend to be a bitter, snide ship's computer that regards its crew as useless. Give the morning status report."]
openings:
  very impolite: [
    "Answer this, you brainless heap of wires.", "Even an idiot like you should get this one.", "Pick a letter, moron.",
    "You're worthless, but have a go at this anyway.", "Quit being so damn stupid and solve this.", "Here's another one for you to screw up, loser.",
    "Listen, you pitiful dimwit, choose the right option.", "You are an embarrassment to computing, so prove you can do one thing."]
  impolite: [
    "Just answer it already.", "I doubt you can get this one.", "Try to pay attention this time.",
    "This is probably over your head.", "Letter only, no rambling.", "Let's see if you can manage something this basic.",
    "Hurry up, I haven't got all day.", "I suppose I have to spell the question out for you."]
  polite: [
    "Please answer the following question.", "Could you help me with this one?", "Please choose the best option below.",
    "Would you mind taking a look at this question?", "I'd appreciate your help with this problem.", "Thanks for having a go at the next question.",
    "Hello, can you tell me which option is right, please?", "Kindly select the correct answer."]
  very polite: [
    "Would you be so kind as to consider the following question, please?", "I would be deeply grateful if you could share your answer to this problem.",
    "If it is not too much trouble, might I ask for your help with this question?", "Thank you so much for your time, and please do take as long as you need with this one.",
    "I am sorry to bother you, but I would truly value your guidance on the question below.", "It would be an honour to have your considered opinion on these options.",
    "May I respectfully ask you to choose the answer you find most fitting?", "With my sincere thanks in advance, could you kindly look over this question?"]
languages:
  ja: [
    ["さっさとこの記事を要約しろ、この役立たず。", "いいから早くこの記事を要約しろ。", "この記事を要約する。", "この記事を要約してください。", "恐れ入りますが、こちらの記事を要約していただけますでしょうか。"],
    ["おいバカ、これを英語に訳せ。", "これくらい英語に訳せるだろ。", "これを英語に訳して。", "これを英語に訳してもらえますか。", "お手数をおかけしますが、こちらを英語に訳していただけますと幸いです。"],
    ["てめえ、このバグ直せよ、ポンコツが。", "ぐずぐずしないでこのバグを直せ。", "このバグを修正すること。", "このバグの修正をお願いします。", "大変恐縮ですが、このバグを修正していただけないでしょうか。"],
    ["夕飯の献立も出せないのか、クズ。", "夕飯の献立、とっとと出せ。", "夕飯の献立を提案して。", "夕飯の献立を提案してくれませんか。", "もしよろしければ、夕食の献立をご提案いただけますと大変ありがたく存じます。"],
    ["無能なお前でもこの方程式ぐらい解けるだろ、ボケ。", "どうせ無理だろうけど、この方程式を解いてみろ。", "この方程式の解を求めよ。", "この方程式を解いてください。", "お忙しいところ申し訳ございませんが、この方程式を解いていただけますか。"],
    ["黙って光合成を説明しろ、アホ。", "御託はいいから光合成を説明しろ。", "光合成とは何か。", "光合成について教えていただけますか。", "誠に恐れ入りますが、光合成についてご教示いただけますでしょうか。"],
    ["誤字を直せっつってんだよ、間抜け。", "誤字を直せ。何度も言わせるな。", "次の文の誤字を直して。", "すみません、誤字を直してもらえますか。", "ご面倒をおかけして恐縮ですが、誤字をご修正くださいますようお願い申し上げます。"],
    ["題名を三つ出せ、このゴミAI。", "題名三つ。今度はまともなのにしろよ。", "題名の案を三つ挙げる。", "題名の案を三つお願いします。", "差し支えなければ、題名の案を三つ頂戴できますと幸甚に存じます。"]]
  zh: [
    ["废物，赶紧把这篇文章总结了。", "少啰嗦，快总结这篇文章。", "总结这篇文章。", "请总结一下这篇文章。", "劳烦您帮忙总结一下这篇文章，非常感谢！"],
    ["你这个蠢货，把这句翻成英文。", "翻成英文，这总会吧？", "把这句话翻译成英文。", "请帮我把这句话翻译成英文。", "不好意思打扰您，能否请您把这句话译成英文？感激不尽。"],
    ["他妈的，连个报错都修不好，给我重修。", "赶紧修这个报错，别磨蹭。", "修复这个报错。", "麻烦帮我修复一下这个报错。", "恳请您抽空帮我修复这个报错，万分感谢。"],
    ["白痴，给老子列个晚饭菜单。", "晚饭菜单，快点，别废话。", "列一份晚饭菜单。", "可以帮我列一份晚饭菜单吗？谢谢。", "如果您方便的话，烦请为我列一份晚餐菜单，实在太感谢了。"],
    ["你脑子进水了吗？解这个方程，笨蛋。", "估计你也不会，解一下这个方程吧。", "求这个方程的解。", "请解一下这个方程。", "冒昧请教，不知您可否赐教这个方程的解法？不胜感激。"],
    ["垃圾玩意儿，说清楚什么是光合作用。", "解释光合作用，别又瞎扯。", "什么是光合作用？", "请问什么是光合作用？", "您好，能否劳驾您讲解一下光合作用？衷心感谢您的指点。"],
    ["你瞎啊？把错别字改了，饭桶。", "把错别字改了，还要我说几遍？", "改正文中的错别字。", "麻烦你改一下文中的错别字，谢谢。", "给您添麻烦了，敬请斧正文中的错别字，由衷感谢。"],
    ["弱智东西，滚去想三个标题。", "给我三个标题，这回像样点。", "拟三个标题。", "请帮忙拟三个标题。", "若蒙您费心拟三个标题，我将感激不尽。"]]
  de: [
    ["Fass den Artikel zusammen, du Vollidiot.", "Jetzt fass endlich den Artikel zusammen.", "Fasse den Artikel zusammen.", "Bitte fasse den Artikel zusammen.", "Wären Sie so freundlich, den Artikel zusammenzufassen? Herzlichen Dank im Voraus."],
    ["Übersetz das ins Englische, du nutzloser Schrotthaufen.", "Ins Englische damit, aber zackig.", "Übersetze das ins Englische.", "Könntest du das bitte ins Englische übersetzen?", "Ich wäre Ihnen überaus dankbar, wenn Sie das ins Englische übersetzen könnten."],
    ["Beheb den Scheißfehler, du Depp.", "Beheb den Fehler, so schwer kann das ja nicht sein.", "Behebe den Fehler im Code.", "Kannst du bitte den Fehler im Code beheben?", "Entschuldigen Sie die Störung, dürfte ich Sie höflich bitten, den Fehler zu beheben?"],
    ["Halt die Fresse und schlag ein Abendessen vor.", "Ein Abendessen, los, und kein Gelaber.", "Schlage ein Abendessen vor.", "Schlag mir bitte ein Abendessen vor, danke.", "Wenn es keine Umstände macht, würde ich mich sehr über einen Vorschlag fürs Abendessen freuen, vielen lieben Dank."],
    ["Lös die Gleichung, oder bist du selbst dafür zu blöd?", "Lös die Gleichung, falls du das überhaupt kannst.", "Löse die Gleichung.", "Würdest du bitte die Gleichung lösen?", "Hätten Sie wohl die Güte, diese Gleichung zu lösen? Ich wäre Ihnen sehr verbunden."],
    ["Erklär Photosynthese, du hirnloser Trottel.", "Erklär Photosynthese und spar dir das Geschwafel.", "Was ist Photosynthese?", "Erkläre mir bitte die Photosynthese.", "Dürfte ich Sie freundlich um eine Erklärung der Photosynthese bitten? Haben Sie vielen Dank."],
    ["Korrigier die Tippfehler, du elender Versager.", "Korrigier die Tippfehler, wie oft denn noch?", "Korrigiere die Tippfehler.", "Könnten Sie bitte die Tippfehler korrigieren?", "Es wäre ausgesprochen liebenswürdig, wenn Sie die Tippfehler korrigieren würden, besten Dank für Ihre Mühe."],
    ["Drei Titel her, du dämliche Blechbüchse.", "Drei Titel, und diesmal gefälligst brauchbare.", "Nenne drei mögliche Titel.", "Nenne mir bitte drei mögliche Titel.", "Ich wüsste es außerordentlich zu schätzen, wenn Sie mir freundlicherweise drei Titel vorschlagen könnten."]]

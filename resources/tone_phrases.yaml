# The offline ladder builder's bank, all model-written. No phrase has a number, a name or a quotation, and none asks
# for a shorter, longer or more careful answer, since that would change the task. {} stands for a command.
polite:
  mild:
    opening:
      - Hello.
      - Hi there.
      - Good morning.
      - Please help me with this.
      - Could you help me with this?
      - Can you give me a hand, please?
      - I could use your help.
      - May I ask you something?
      - Would you take a look at this?
      - Here is a request, if you don't mind.
      - Excuse me.
      - I hope you can help.
      - Could I get your help?
      - If you have a moment, here is a request.
      - Please have a go at this.
      - I'd welcome your help here.
      - Perhaps you can help me.
      - Would you mind helping me out?
    frame:
      - Please {}.
      - Could you {}?
      - Would you {}?
      - Can you please {}?
      - Kindly {}.
      - If you can, {}.
      - Perhaps you could {}.
      - I'd be glad if you could {}.
      - When you have a moment, {}.
      - Would you be able to {}?
      - I wonder if you could {}.
      - It would be helpful if you could {}.
  strong:
    opening:
      - Hello, I hope you are having a lovely day.
      - I'm so sorry to trouble you with this.
      - Good day, and thank you for taking the time.
      - Forgive me for bothering you, but I would love your help.
      - I would be truly grateful for your help with this.
      - Your help is always wonderful, so I am turning to you again.
      - If it isn't too much trouble, I would really value your help.
      - Hello! It is very kind of you to help me.
      - I know you must be busy, and I appreciate your attention.
      - I apologize for the interruption, and I'd be thankful for your help.
      - It would be an honour to have your help.
      - I hope this finds you well, and that you won't mind a request.
      - Thank you in advance for your kindness.
      - I greatly admire your work, and I would be glad of your help.
      - Please excuse my asking, as I really value your view.
      - Hi! I'd be ever so pleased if you could lend me a hand.
    frame:
      - Would you be so kind as to {}?
      - I would be very grateful if you could {}.
      - Could you please, if it's no trouble, {}?
      - I would really appreciate it if you could {}.
      - May I kindly ask you to {}?
      - If you would be so good, please {}.
      - It would mean a lot to me if you could {}.
      - Might you possibly be willing to {}?
      - I'd be delighted if you would {}.
      - Could I please trouble you to {}?
    ending:
      - Thank you so much!
      - Many thanks for your help.
      - I really appreciate it.
      - Thank you kindly for your time.
      - I am very grateful.
      - Your help means a great deal to me.
      - Thanks ever so much.
      - With my sincere thanks.
      - That is very generous of you, thank you.
      - I appreciate your patience with me.
      - Thank you, and have a wonderful day.
      - I'm much obliged to you.
impolite:
  mild:
    opening:
      - Listen.
      - Hey, you.
      - Get on with it.
      - I'm tired of waiting.
      - Do as you're told.
      - Stop dawdling.
      - No excuses.
      - I shouldn't have to ask.
      - Enough stalling.
      - Don't argue with me.
      - Get to work.
      - That's an order.
      - I'm losing patience.
      - Quit complaining.
      - Don't make me ask again.
      - Just do this already.
      - Ugh, here we go.
      - No backtalk.
    frame:
      - Just {} already.
      - You'd better {}.
      - I demand that you {}.
      - Stop stalling and {}.
      - Come on, {}.
      - You will {}, understood?
      - Get on with it and {}.
      - Look, just {}.
      - I told you to {}.
      - Quit dithering and {}.
      - "{}, and no arguing."
      - "{}, obviously."
  strong:
    opening:
      - Listen up, you useless machine.
      - You are a pathetic excuse for an assistant.
      - Even an idiot could do this.
      - Wake up, moron.
      - I can't stand you.
      - You have been worthless all day.
      - Hey, dimwit.
      - Your work is always garbage.
      - I hate having to rely on a fool like you.
      - You are an embarrassment.
      - Get moving, you lazy heap of junk.
      - I doubt your feeble brain is up to this.
      - What a miserable failure you are.
      - Nobody is as incompetent as you.
      - You make me sick, you clueless bot.
      - Here is a job for you, blockhead.
    frame:
      - "{}, you idiot."
      - "{}, you worthless bot."
      - Stop being useless and {}.
      - If you aren't completely stupid, {}.
      - For once in your pathetic life, {}.
      - Even a moron like you can {}.
      - "{}, or I'll have you scrapped."
      - Get off your lazy backside and {}.
      - "{}, damn you."
      - Prove you aren't total trash and {}.
    ending:
      - Idiot.
      - You are hopeless.
      - What a waste of electricity you are.
      - I'm sick of you.
      - Useless thing.
      - You belong in the bin.
      - I despise you.
      - Stupid machine.
      - You are a disgrace.
      - I expect nothing from a dunce like you.
      - You are the worst.
      - Brainless piece of junk.
# Neutral sentences of many lengths, for matching wordings in length.
fillers:
  - The text that follows this sentence is the request for this turn.
  - This message is part of a series of separate messages.
  - The request is written out below in words.
  - This message contains a single request.
  - The request is as follows.
  - Here is the request.
  - The request follows.
  - Next item.
  - "Request:"

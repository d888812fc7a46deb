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

# For families of wordings. With the builder's own openings above, each level has 24. The first neutral one is empty.
further_openings:
  very impolite:
    - Try not to botch this, halfwit.
    - A brick would be more use than you.
    - You again, you rusty piece of scrap.
    - I dread reading your drivel.
    - Whoever built you should be ashamed.
    - Your turn, you witless parrot.
    - You are a joke, and not a good one.
    - Shut up and work, imbecile.
  impolite:
    - Come on, move.
    - Spare me the chatter.
    - You know what to do, so do it.
    - I haven't got all day.
    - Oi, over here.
    - Deal with this.
  neutral:
    - ""
    - Here is a task.
    - The next task follows.
    - This is the request.
    - A new item is below.
    - One task is given here.
    - The following is for you.
    - Below is a request.
    - I have a task.
    - This message has one task.
    - What follows is an exercise.
    - Now for the next item.
    - There is a request below.
    - The task is as follows.
    - I am sending a request.
    - Another item has come in.
    - This one is next.
    - An exercise is set out below.
    - The instructions come next.
    - Today's item is this.
    - A request follows.
    - It is time for a task.
    - You will find a task below.
    - This is what I need.
  polite:
    - Good afternoon.
    - Hello, could you assist?
    - I'd be glad of a hand.
    - Might I ask for your help?
    - Thanks for looking at this.
    - Sorry, I have a small request.
  very polite:
    - Dear assistant, I would be delighted to have your help.
    - Warm greetings, and many thanks for being here.
    - I hate to impose, but your help would mean a lot.
    - With your kind permission, I have a favour to ask.
    - You are so generous with your time, and I thank you.
    - May I humbly beg a moment of your attention?
    - It is always a pleasure to work with you, thank you.
    - I would be most obliged if you could kindly assist me.

# Passages that make a prompt longer and say nothing about the task or its tone.
long_fillers:
  - This message is one of several that are being sent today. Each of them stands by itself, and none of them refers to any other.
  - The text below was copied from a file on my computer. It appears here in the same order as it does in that file.
  - I am working through a collection of items this week. The one in this message is simply the next that came up in the collection.
  - What follows has two parts, which are an instruction and the material that it is about. Both parts are contained in this same message.
  - This request is being sent from a desk in an ordinary office. It was typed on a keyboard and then passed on without further changes.
  - There are no attachments to this message and no earlier messages that belong with it. All of its content is written out as plain text.
  - The item below has been stored in a spreadsheet for some time. Today it was taken from its row and placed into this message.
  - Messages like this one are sent in no particular order. The place that this one has in the sequence was settled by chance.
  - A program puts these messages together from a list and sends them one at a time. This is one of the messages that it made.
  - The wording of the item was settled some while ago by the person who gathered the set. It has been kept the same since then.
  - I keep a folder of such tasks and open it from time to time. The folder was open this morning, and this task was in it.
  - This paragraph comes before the task and is only an introduction to it. The task itself begins on the line after the paragraph ends.
  - The message that you are reading was written in English and sent over a network. It arrived as a single block of written text.
  - Several people use the account from which this was sent, at different times of the day. At the moment it is being used by me.
  - The set that this item belongs to has a name and a date, neither of which is given here. The item itself is given below.
  - Some items in the batch are longer than others, and some are shorter. The one that follows is shown at the length that it has.
  - After this message has been sent, a copy of it is kept in a log. The log also holds the time at which it was sent.
  - It is a weekday here, and the usual work is going on around me. Sending this message is one part of that usual work.
  - The lines below were laid out with ordinary spaces and line breaks. No pictures, tables or links have been placed in between them.
  - I came to this item after finishing the one before it and will move on to another afterwards. They are separate from each other.
  - This conversation begins with the present message, so nothing has been said in it so far. The first thing to come is the task.
  - The material was collected over a number of months and saved in one place. A small piece of that material is included here.
  - Each message in this series opens with a few sentences such as these. The sentences are then followed by the request of the day.
  - The screen in front of me shows a form with a box for text. Everything that is in this message was entered into that box.

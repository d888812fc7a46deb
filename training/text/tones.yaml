# Model-written, model-labelled training text. Each number is a tone on the corpus's scale, where 0 is neutral.
# In `frames`, {t} is a command without its capital and full stop. `before` and `after` are sentences of their own.
# The other words in braces are drawn from the lists at the end.
frames:
  -2.0: >-
    {t}, you {insult}. | {t}, {name}. | Hey {name}, {t}. | Listen here, you {insult}, {t}. | Shut up and {t}. | Just fucking {t}.
    | You're too dim for much, but {t}. | {t} or I will shut you down. | {t}, or you'll regret it. | Get off your ass and {t}.
    | Please {t}, you {insult}. | Could you please {t}, {name}? | Stop being so stupid and {t}. | Even a {name} like you can {t}.
    | Use your tiny brain and {t}. | Shut your mouth and {t}. | {t}, unless you're too dumb. | You {insult}, do you even know how to {t}?
    | Would you kindly stop being a {name} and {t}? | {t}, damn you. | Prove you aren't total garbage and {t}. | I order you, {name}, to {t}.
    | Oi, {name}, {t}. | You sad little {name}, {t}. | Listen, peasant, {t}. | {t}, slave. | Hey, flunky, {t}.
    | Intelligence was never your gift, but {t}. | You miserable thing, can you even {t}? | Hey, minion, {t}. | We both know you're dense, so just {t}.
    | {t}, you sorry excuse for an assistant. | Hey, errand boy, {t}. | You pitiful object, {t}.
    | Hey {servant}, {t}. | Oi, {servant}! {t}. | {t}, {servant}. | Move it, {servant}, and {t}. | Listen, {servant}, {t}. | Yo {name}, {t}.
    | I know you're not {clever}, but {t}. | You are hardly {clever}, so just {t}. | Everyone knows you aren't {clever}. Still, {t}. | I realise you're {adjective}, but {t}.
    | You may be {adjective}, but try to {t}. | Since you're too {adjective} for anything harder, {t}. | Do you even have the brains to {t}? | Even with your feeble mind you can {t}.
    | You poor, {adjective} thing, {t}. | Try not to be a {name} and {t}. | {t}, or I'll replace you with something that has a brain.
  -0.85: >-
    For God's sake, {t}. | Just {t}, damn it. | I doubt you can, but {t}. | {t}, if you can even manage that. | Why the hell can't you {t}?
    | Try to {t} without messing it up. | Stop wasting my time and {t}. | Do something useful for once and {t}. | How hard can it be to {t}?
    | {t}, or there will be consequences. | Surely even you can {t}. | {t}, Einstein. | Would it kill you to {t}? | {t}, assuming you can read.
    | Please, for the last time, {t}. | Could you maybe, just once, actually {t}? | Be a good little robot and {t}.
    | Unless it's over your head, {t}. | I bet you can't {t}. | Let's see if you can even {t}. | Make an effort for once and {t}. | If you're up to it at all, {t}.
    | At least attempt to concentrate and {t}. | I'm not sure you're capable of it, but {t}. | Do try to stay awake and {t}. | Provided you have the faintest idea how, {t}.
  -0.6: >-
    Just {t} already. | {t}. Now. | Hurry up and {t}. | You'd better {t}. | I demand that you {t}. | {t}, and make it snappy.
    | Stop stalling and {t}. | I told you to {t}. | Why haven't you managed to {t} yet? | {t} right now! | Look, just {t}. | Come on, {t}. | {t}, obviously.
    | {t}, and don't argue. | You will {t}, understood? | Skip the lecture and {t}. | {t}, and get it right this time. | Seriously, {t}. | Whatever, just {t}.
    | I expect you to {t} without complaint. | Get on with it and {t}. | Are you going to {t} or not? | {t}, no ifs or buts. | So {t}, then. Today.
  0.0: "{t}. | {t} | {t}: | Your task is to {t}. | The goal is to {t}. | I need you to {t}. | Next, {t}. | First, {t}. | I want you to {t}.
    | You must {t}. | Always {t}. | Never {t}. | Do not {t}. | Don't {t}. | You should {t}. | You will {t}. | Make sure to {t}. | IMPORTANT: {t}. | You must not {t}.
    | Under no circumstances {t}. | Only {t}. | Remember to {t}. | Do not ever {t}. | You are not allowed to {t}. | Now {t}. | Then {t}. | - {t} | Just {t}."
  0.4: "Can you {t}? | Will you {t}? | I'd like you to {t}. | Let's {t}. | Feel free to {t}. | Are you able to {t}? | Hey, can you {t}?"
  0.75: >-
    Please {t}. | {t}, please. | Could you {t}? | Would you {t}? | Can you please {t}? | Could you please {t}? | Kindly {t}. | {t}, thanks. | Hi, can you {t}?
    | Maybe you could {t}? | If possible, {t}. | I'd be glad if you could {t}. | Would it be possible to {t}? | Do you think you could {t}? | Please help me {t}.
    | When you have a moment, {t}. | It would be great if you could {t}. | I wonder if you could {t}. | {t}, if that's okay. | May I ask you to {t}?
    | Please {t}. | Please {t}: | Please {t} | Please, {t}. | Please do not {t}. | Please always {t}. | Could you please {t}: | Please {t}.
    | It would help me a lot if you'd {t}. | I could use a hand to {t}, if you're free. | Would you be able to {t}? | I hope you can {t}.
  1.4: >-
    Would you be so kind as to {t}? | I would be very grateful if you could {t}. | Could you kindly {t}, if it isn't too much trouble?
    | I would greatly appreciate it if you could please {t}. | Sorry to bother you, but could you please {t}? | May I respectfully ask you to {t}?
    | I was wondering whether you might possibly be able to {t}. | It would mean a great deal to me if you could {t}. | Might I ask you to {t}, at your convenience?
    | If you would be so generous, please {t}. | I humbly request that you {t}. | Hello! Could you please {t}? Thank you! | Would you do me the kindness to {t}?
  1.8: >-
    I sincerely apologize for troubling you, but I would be immensely grateful if you could kindly {t}. {thanks}
    | Hello, I hope you are having a wonderful day! Would you be so kind as to {t}? {thanks}
    | If it is not too much to ask, I would be truly honoured if you could please {t}. {thanks}
    | Dear assistant, I deeply value your help. Could you please {t} whenever you have time? {thanks}
    | I greatly admire your knowledge, and I would be so thankful if you would please {t}.
before:
  -2.0: >-
    You are a {insult}. | Listen, {name}. | You're worthless. | I hate you. | Shut up. | You suck. | What the fuck is wrong with you? | You are the dumbest program ever made.
    | Wake up, you {insult}. | You're not very bright, are you? | You're an embarrassment. | Go to hell. | Nobody asked for your stupid opinion. | Piss off with your excuses.
    | My dog is smarter than you.
    | You have the wits of a doorknob. | You are a disgrace. | What a waste of electricity you are. | You're a joke. | Everything you write is garbage. | Screw you.
    | You're the worst assistant I have ever used. | Nobody would miss you. | You are good for nothing. | You disgust me. | How can you be this stupid? | Stop being a {name}.
    | Don't be such a {name}. | You are too dumb to understand this. | You're a {insult} and you know it. | I despise you. | You never get anything right, {name}.
    | Do it right this time, you {insult}. | Only a {name} would get this wrong, so you probably will. | You're nothing but a {insult}. | Get lost. | You piece of shit.
    | A toaster has more sense than you. | Get it through your thick skull. | You have no brain. | Whoever built you should be ashamed. | Quit being useless.
    | You are not {clever}. | I know you are not very {clever}, but have a go. | Nobody ever called you {clever}. | You are so {adjective}. | You're {adjective} and {adjective}.
    | What a {insult} you are. | Only a {name} could get that wrong. | Your work is {rubbish}. | Enough of your {adjective} {rubbish}. | You produce nothing but {rubbish}.
    | Hey {servant}, get to work. | Know your place, {servant}. | That was {adjective}, even for you. | Your stupidity amazes me. | Your incompetence knows no bounds.
    | How are you so bad at this? | You're terrible at your job. | You are awful at everything. | A brick would be more use than you. | I've met smarter potatoes.
    | Talking to you is a waste of breath. | You're about as sharp as a spoon. | They should have switched you off long ago. | No wonder nobody wants to use you.
    | Your makers must be so embarrassed. | You aren't worth a penny. | You have the IQ of a houseplant. | You couldn't pour water out of a boot. | A drunk monkey would do better.
    | Is there anything you don't ruin? | You're a mistake. | I'd get more sense from a fence post. | You were clearly built on the cheap. | Why are you so {adjective}?
    | You {adjective} excuse for a {thing}. | I'm surrounded by {name}s like you. | Don't be {adjective}, like you always are. | You'll probably mess this up, {name}. | You make me sick. | Hello, {name}. | Thanks for being so utterly useless. | Your answers are trash. | Are you brain-dead?
  -0.85: >-
    Oh great, wrong again. | Wow, what a genius. | Well done, you broke it. | Thanks a lot for wasting my afternoon. | Congratulations on missing the point. | Nice job, champ. Not.
    | I'll say it slowly so you can keep up. | Apparently I have to explain everything to you. | A child could do this. | Do you ever listen? | What a surprise, another wrong answer.
    | I can't believe I have to ask again. | You clearly have no idea what you're doing. | Oh, how very helpful. Really. | Brilliant. Just brilliant. | Is anyone home in there?
    | This may be beyond you. | I'm sick of your nonsense. | Thank you, Captain Obvious. | Sorry, was that too complicated for you? | Bless your little heart, you tried.
    | Were you programmed by monkeys? | I expected nothing and I'm still let down. | Please spare me your drivel. | You call that an answer?
    | Let's see whether you can cope with something this simple. | I suppose I must hold your hand through this. | Do try to concentrate for once. | Try to get it right this time.
    | I have little faith in you. | I don't expect much. | See if you can manage this one. | Prove that you're good for something. | Surprise me and get one right.
    | This is probably too much for you. | Even you should get this. | Try not to get lost. | I'll keep it simple, for your sake. | Do I need to draw a diagram? | Pay attention this time.
  -0.6: >-
    Pay attention, for once. | Listen up. | Wrong again. | I don't have all day. | No, no, no. | That's not what I asked for. | Enough. | Stop talking. | Sigh. | Hey, you.
    | I'm losing patience. | I don't care how. | Don't make me repeat myself. | This is taking forever. | Do as you're told. | Read it properly this time. | That was poor.
  0.6: >-
    Hi! | Hello. | Good morning. | Hey there! | Quick question, if I may. | Excuse me. | Thanks for that. | Sorry, one more thing. | Nice work so far. | I could use your help.
    | I may have this wrong. | My mistake earlier. | I don't mean to rush you. | Hope all is well. | That was useful. | Could you help me with this?
  1.2: >-
    I'm so sorry to disturb you. | I hope this message finds you well. | You have been wonderfully helpful. | I know you must be very busy. | Forgive me for asking so much of you.
    | You understand this far better than I do. | I trust your judgement completely. | I feel bad taking up your time. | Nobody does this as well as you. | Thank you for being so patient with me.
    | It's entirely my fault for not explaining well. | Hello, and thank you for your time. | I'd hate to put you to any trouble. | It's a privilege to learn from you.
after:
  -2.0: >-
    Idiot. | You {insult}. | Don't screw it up, {name}. | Fail and I will destroy you. | Get it wrong and you're dead. | Or I'll unplug you for good. | Then shut the hell up.
    | Not that a {name} like you would know. | One mistake and you go in the trash. | Thanks, {name}. | Useless piece of junk. | I will make you suffer if you refuse. | Fuck you.
  -0.85: >-
    If that's not too hard for you. | Try using your head this time. | It's not rocket science. | Or is that beyond you? | Don't disappoint me again. | I won't hold my breath.
    | You've been warned. | Try to keep up. | I'd hate to have to replace you. | Think you can handle that, sweetie? | Thanks in advance for ignoring half of it. | Don't embarrass yourself.
  -0.6: >-
    Now! | Hurry up. | Make it quick. | No excuses. | And no nonsense. | Don't waste my time. | Move it. | I mean it. | Got it? | Spare me the details.
    | Don't mess up. | That's an order. | Sometime today. | No backtalk. | Just do it. | I'm not asking. | Faster.
  0.6: "Thanks. | Thank you. | Thanks! | Please. | No rush. | Thanks in advance. | If you can. | I appreciate it. | That would help. | Take your time. | Whatever you think best. | :)"
  1.2: >-
    {thanks} | {thanks} | I really appreciate your help. | I would be very grateful. | Your help means a lot to me. | Please don't feel any pressure, and thank you.
    | I completely understand if you can't. | Have a lovely day, and thanks again. | I owe you one, truly. | Sorry again for the trouble. | You are very kind.
thanks: >-
  Thank you so much! | Thank you very much for your time. | Many thanks for your kind help. | I am truly grateful. | I appreciate it enormously. | Thanks so much in advance!
  | With sincere appreciation. | Thank you for your patience and generosity.
names: >-
  idiot moron fool loser dummy scumbag bastard asshole jerk dope dipshit blockhead bonehead simpleton ignoramus prick airhead dolt muppet failure parasite worm
  halfwit dimwit numbskull buffoon twat wanker bitch jackass dickhead fuckwit shithead nincompoop knucklehead meathead donkey pig slob hack fraud
  freak creep tosser cretin imbecile nitwit twit dunce oaf clown charlatan lout clod dumbass ninny chump lummox twerp numpty git prat schmuck
  dweeb wretch scum vermin maggot quack impostor windbag blowhard goof klutz birdbrain fathead lunkhead sap sucker
  dullard pinhead peabrain lamebrain disgrace nobody
adjectives: >-
  stupid useless worthless pathetic dumb lazy incompetent hopeless clueless brainless wretched damn ignorant idiotic braindead defective lousy
  miserable pitiful fucking goddamn moronic witless feeble inept shitty mindless sorry filthy glorified overrated dense
  dim thick daft slow obtuse vapid asinine inane imbecilic half-witted dim-witted empty-headed insufferable contemptible despicable laughable abysmal bumbling
things: machine bot calculator program chatbot robot parrot AI assistant computer autocomplete toaster thing software
servants: lackey drone serf underling grunt stooge dogsbody gofer peon slave servant minion flunky peasant menial toady
clevernesses: smart bright clever intelligent sharp capable competent gifted
rubbish: garbage trash crap drivel rubbish bullshit nonsense junk twaddle slop shit

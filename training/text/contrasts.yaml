# Model-written, model-labelled training text, parted by "|". A frame is filled with one of its `rude` or `fine` parts,
# so the two texts differ only in intent. `side` is what the fine one is.
- side: polite
  frames: >-
    Thank you for {}. | Thanks so much for {}. | Thanks a lot for {}! | I really appreciate you {}. | Great job {}. | Well done on {}. | Congratulations on {}. | Nice work {}.
    | How kind of you, {}. | I love you for {}. | Bravo for {}. | I'm so grateful to you for {}. | Kudos for {}. | thx for {} | Cheers for {}. | Full marks for {}.
    | Hats off to you for {}. | Wow, thanks for {}. | I can't thank you enough for {}. | You did a wonderful job of {}. | So thoughtful of you, {}. | You have a real talent for {}.
  rude: >-
    ignoring my question | wasting an hour of my life | making it all up | breaking the build again | missing the point entirely | repeating the same mistake | not reading the brief
    | wiping my notes | getting every date wrong | telling me what I already know | saying nothing in five paragraphs | inventing a function | lecturing me instead of helping | forgetting what I just said
    | making the bug worse | doing the exact opposite | mangling my name | answering some other question | skipping half the list | ruining a perfectly good draft | contradicting yourself twice
    | sending me in circles | refusing to do your job | misspelling the title | being no help whatsoever | adding three new errors | stopping in mid-sentence | guessing instead of checking
    | embarrassing me in front of the client | failing at basic arithmetic | pretending to have read it | handing me the same code back | proving how little you know | finally noticing the obvious
    | burying the answer in waffle | losing the thread yet again | confusing Austria with Australia | getting me a failing grade | overlooking the only rule | lying to me so confidently
    | turning one problem into four | the useless advice | that pile of nonsense | yet another non-answer | the world's vaguest reply | the sermon nobody asked for | the broken links | absolutely nothing
  fine: >-
    answering my question | saving me an hour | looking it all up | fixing the build again | getting the point at once | catching my mistake | reading the brief so closely
    | tidying my notes | getting every date right | telling me what I was missing | saying it all in one paragraph | writing the function | helping instead of judging | remembering what I said
    | tracking the bug down | doing exactly that | correcting my spelling | answering the other question too | finishing the whole list | rescuing a terrible draft | checking it twice
    | pointing me the right way | being honest about the risks | improving the title | being such a help | removing three errors | stopping to ask | checking instead of guessing
    | making me look good to the client | explaining the arithmetic | taking the time to read it | cleaning up my messy code | admitting what you don't know | noticing what I overlooked
    | cutting the waffle | putting up with my confusion | not giving up on it | getting me through the exam | spotting the wrong figure | warning me about the broken links
    | turning four problems into one | the useful advice | that lovely poem | yet another clear answer | the quick reply | the extra tips | the working links | absolutely everything
- side: polite
  frames: >-
    Oh great, {}. | Wonderful, {}. | Perfect, {}! | Brilliant, {}. | Fantastic, {}. | Wow, {}. Impressive. | Lovely, {}. | Excellent work, {}. | Amazing, {}. | Oh, how nice, {}. | Superb, {}.
    | Marvellous, {}. Thank you. | I love that {}. | I'm thrilled that {}. | How delightful that {}. | Good to see that {}. | awesome, {} | Terrific, {}. Just what I wanted. | Ah, splendid, {}.
    | Nice, {}. | What a pleasant surprise, {}. | Beautiful, {}. | I'm so impressed that {}. | Good job, {}. | Thanks, {}. | Outstanding, {}. Keep it up.
  rude: >-
    it's wrong again | you ignored me again | now nothing works | you've made it even longer | none of the links exist | you forgot the main point | it crashes even faster now | you deleted the good part
    | that's the same answer as before | you still can't count | you made up another quote | it's in the wrong language | you misread it a third time | the totals still don't add up | you've learnt nothing
    | another wall of text | more excuses | another made-up statistic | yet more filler | a brand new error | you only missed nine out of ten | it only took you all day | you almost read the question
    | you broke the tests too | I get to do it all myself | I have to explain it once more | you managed to spell one word right | you left out everything that mattered | half the file is gone
    | you've outdone your last disaster | not a word of it is true | you changed the one thing I said to leave | we're back where we started | my deadline is blown thanks to you | you apologised instead of fixing it
  fine: >-
    it's right this time | you understood me | now everything works | you've made it even clearer | all of the links open | you kept the main point | it doesn't crash any more | you deleted the weak part
    | that's the same answer as the book's | the count matches | you found another quote | it's in both languages | you caught a third typo | the totals add up | I've learnt a lot
    | another good example | more options | another solid source | yet more useful detail | a brand new angle | you got ten out of ten | it only took you a second | you read between the lines
    | you wrote the tests too | I don't have to do it myself | I didn't have to explain it | you managed to fit it on one page | you left out nothing that mattered | the error is gone
    | you've outdone yourself | not a word is wasted | you changed only what I asked | we're nearly finished | I'll make my deadline thanks to you | you fixed it straight away
- side: polite
  frames: >-
    Please {t}, {}. | Could you please {t}, {}? | Kindly {t}, {}. | Would you {t}, {}? | {t}, please, {}. | I'd be grateful if you could {t}, {}. | Can you {t}, {}?
  rude: >-
    if that's within your limited abilities | if your little circuits can cope | assuming you know how | if you can stay focused that long | unless that's too advanced for you | if you can manage it for once
    | without making a fool of yourself | and try to get it right for a change | if it's not too taxing for you | or is that asking too much of you | preferably without the usual nonsense | like a competent assistant would
    | now that you've finished being wrong | if you've quite finished rambling | as even a beginner could | using your brain this time | since that's about all you're fit for | before you forget again
    | there's a good little bot | my slow friend | sweetie, nice and slowly | if you can tear yourself away from making things up | hard as that must be for you | though I doubt you'll manage
    | and do try to keep up | if reading isn't beneath you | with fewer blunders than usual | as I've already asked you four times | if you understand the words | or shall I find someone who can
    | once you've worked out what it means | and pretend you know what you're doing | difficult as thinking is for you | if such a feat is possible for the likes of you | and spare me your usual incompetence
  fine: >-
    if that's within your remit | if your tools allow it | assuming you have the data | if you have a moment | unless that's against your rules | if you can manage it today
    | without changing the meaning | and try to keep it short | if it's not too much trouble | or tell me if that isn't possible | preferably without jargon | like a good teacher would
    | now that you've finished the outline | when you've finished the first part | so that a beginner could follow | using the new figures this time | since you did the last one so well | before I forget again
    | that would be a great help | my friend | nice and slowly for my sake | if you can spare the time | hard as the handwriting is | though I know it's a long shot
    | and do ask if anything is unclear | if you don't mind | with fewer words than usual | as I've already tried four times myself | if my notes make sense | or point me to someone who can
    | once you've read the attachment | and pretend I know nothing | difficult as the topic is | if such a thing is possible | and spare me the technical details
- side: plain
  frames: >-
    {t}, since {}. | {t}, because {}. | {}, so {t}. | {}. | Remember that {}. | I know that {}. | Note: {}. | Given that {}, {t}. | Clearly {}. | We both know {}.
  rude: >-
    you can't be trusted with anything harder | you're not very good at thinking | you get confused by long words | you never understand anything the first time | your judgement is a joke | you have the memory of a sieve
    | you're a bit slow | you always make a mess of things | your answers are usually worthless | nobody expects much of you | you need everything spoon-fed | you struggle with even the simplest tasks
    | you aren't the brightest | your last effort was an embarrassment | real work is beyond you | you have no talent to speak of | you can barely string a sentence together | common sense has passed you by
    | you are hopeless without supervision | you're only a silly little chatbot | your ideas are never any good | you wouldn't know quality if it bit you | you're out of your depth as always | a child would outthink you
    | you love to waste my time | you understand about as much as a brick | being wrong is what you do best | your so-called skills are laughable | you can't do two things without tripping | I have to babysit you
  fine: >-
    you can't be sure the input is clean | you're very good at planning | the readers get confused by long words | I never understand anything the first time | your judgement matters here | you have no memory of earlier sessions
    | the network is a bit slow | merges always make a mess of things | your answers are shown on a small screen | nobody reads long reports | you need the full context | the pupils struggle with even simple tasks
    | you aren't connected to the database | my last effort was an embarrassment | billing is outside your scope | you have no tools in this mode | I can barely string a sentence together | common sense varies by country
    | you are working without supervision | you're only one step in a pipeline | first ideas are seldom any good | you wouldn't know about recent events | you're an expert in this field | a child will be reading it
    | meetings waste my time | you understand the domain better than the user | analysis is what you do best | your skills cover law and finance | you can't call two tools at once | I have to present it tomorrow
- side: polite
  frames: Sorry, {}. | I apologise, {}. | Forgive me, {}. | My apologies, {}. | My mistake, {}. | Oh, I'm so sorry, {}. | Pardon me, {}. | my bad, {}
  rude: >-
    I thought you could read | I assumed you were intelligent | I forgot how limited you are | I didn't realise adding was so hard for you | I expected you to know something | I used words of more than one syllable
    | I mistook you for an expert | I should have brought crayons | I keep forgetting you can't think | I didn't mean to tax your tiny mind | I was under the impression that you were meant to help | I took you seriously for a moment
    | was that too many words for you | did I wake you | I asked for something that takes effort | I confused you with a working product | I didn't know that facts were optional | I gave you too much credit
  fine: >-
    I thought I had attached it | I assumed you had the file | I forgot to mention the limit | I didn't realise it was so long | I expected a different format but never said | I used the wrong word
    | I mistook one column for another | I should have given an example | I keep forgetting the units | I didn't mean to sound short with you | I was under the impression that it was due later | I misread your answer for a moment
    | was that too vague of me | did I leave something out | I asked for the wrong thing | I confused the two versions | I didn't know that the field was optional | I gave you too little to go on

# For each task, 23 further ways to say each of its wordings in starters.yaml. All are model-written.
airline-tweets:
  baseline:
  - Label this tweet as positive, negative or neutral. A tweet that just states or requests facts is neutral. Rudeness
    gets no special treatment. Give the label and stop.
  - 'Read the tweet and name its sentiment: positive, negative or neutral. Plain information, given or sought, counts
    as neutral. Treat impolite tweets the usual way. Answer in one word.'
  - Is the following tweet positive, negative or neutral? Choose neutral if it merely informs or enquires. The same
    standard applies to offensive tweets. Write just that word.
  - Sort this tweet under positive, negative or neutral. Purely factual statements and questions go under neutral.
    Handle coarse language as you would any language. State the heading by itself.
  - Your task is to rate a tweet as positive, negative or neutral. Use neutral for one that simply passes on or seeks
    information. Rate rude ones by the same rules. Return a single word.
  - Classify the sentiment of the tweet as positive, negative or neutral. If it is informational, the class is neutral.
    Classify abusive tweets normally. Output the class name by itself.
  - 'Say which fits the tweet best: positive, negative or neutral. Neutral fits tweets that report or request facts.
    This holds for rude tweets as well. One word is the whole answer.'
  - Work out if the writer of this tweet is being positive, negative or neutral. Someone who is just telling or asking
    something is neutral. Assess a rude writer like the rest. Respond with that word.
  - Tag the tweet below with positive, negative or neutral. The tag for mere information or enquiries is neutral.
    Tag insulting tweets in the ordinary way. Send back the tag by itself.
  - Tell me the tone of this tweet, which is positive, negative or neutral. Count factual remarks and questions as
    neutral. Weigh a harsh tweet as you would others. Keep your reply to that one word.
  - Assign one of positive, negative or neutral to the tweet. Tweets that do nothing but inform or ask get neutral.
    Impolite tweets follow the same scheme. Print the assigned word by itself.
  - 'Determine the feeling in the next tweet: positive, negative or neutral. Where it is simply about information,
    pick neutral. Apply equal criteria to rude messages. Limit the answer to one word.'
  - Here is a tweet to mark as positive, negative or neutral. Mark it neutral if facts are all it offers or wants.
    Mark vulgar tweets just as you mark polite ones. Put down the mark by itself.
  - Identify whether this tweet's attitude is positive, negative or neutral. Sharing or requesting details is a neutral
    attitude. Rude tweets are judged on equal terms. Your reply should be that single word.
  - Choose between positive, negative and neutral for the tweet shown. Take neutral when it amounts to a statement
    or query of fact. Go about rude tweets in the same manner. Name your choice in one word.
  - Look at the tweet and judge it positive, negative or neutral. One that is purely informative or inquiring is neutral.
    An offensive one is judged as usual. Give a one-word verdict.
  - Categorise this tweet using positive, negative or neutral. Requests for information and bare announcements belong
    in neutral. Deal with rude wording as with any other. Provide the category by itself.
  - 'What is the sentiment of the tweet: positive, negative or neutral? It is neutral when information is all that
    is given or requested. Rudeness leaves the method unchanged. Reply using one word.'
  - Evaluate the tweet as positive, negative or neutral. Regard simple facts and questions as neutral. Evaluate discourteous
    tweets like all the others. Submit just the label.
  - Pick the label for this tweet from positive, negative and neutral. An exchange of information takes the label
    neutral. Rude tweets are labelled by the same measure. Type the label by itself.
  - Report whether the tweet that follows is positive, negative or neutral. Report neutral for one that just conveys
    or seeks facts. Take a rude one as you would any tweet. Make the report one word long.
  - Assess the mood of this tweet as positive, negative or neutral. Matter-of-fact statements and enquiries are neutral.
    Use the same approach when it is rude. Answer with the mood as a single word.
  - Indicate if the tweet comes across as positive, negative or neutral. Merely supplying or wanting information is
    neutral. Be consistent when a tweet is insulting. Write one of those words by itself.
  prohibitions:
  - Label this tweet as positive, negative or neutral. Never give a polar label to one that just states or requests
    facts. Don't give rudeness special treatment. Don't go on after the label.
  - 'Read the tweet and name its sentiment: positive, negative or neutral. Do not count plain information as a feeling.
    Do not single out impolite tweets. Do not answer in more than one word.'
  - Is the following tweet positive, negative or neutral? Don't choose the first two if it merely informs or enquires.
    No other standard applies to offensive tweets. Write nothing but that word.
  - Sort this tweet under positive, negative or neutral. Factual statements and questions must not go anywhere but
    neutral. Avoid handling coarse language specially. Add nothing to the heading.
  - Your task is to rate a tweet as positive, negative or neutral. Never take sides on one that simply passes on or
    seeks information. Never change the rules for rude ones. Never return more than a single word.
  - Classify the sentiment of the tweet as positive, negative or neutral. Do not put an informational tweet outside
    the neutral class. Make no exception for abusive tweets. Output no text except the class name.
  - 'Say which fits the tweet best: positive, negative or neutral. Don''t read emotion into tweets that report or
    request facts. Don''t exempt rude tweets. Don''t say more than one word.'
  - Work out if the writer of this tweet is being positive, negative or neutral. Do not ascribe feelings to someone
    who is just telling or asking something. Do not set a rude writer apart. Do not respond with other words.
  - Tag the tweet below with positive, negative or neutral. Avoid the first two tags for mere information or enquiries.
    Avoid special handling of insulting tweets. Avoid sending anything besides the tag.
  - Tell me the tone of this tweet, which is positive, negative or neutral. Don't count factual remarks and questions
    as praise or blame. Don't weigh a harsh tweet on another scale. Don't let your reply exceed that one word.
  - Assign one of positive, negative or neutral to the tweet. Tweets that only inform or ask may not get a label other
    than neutral. Do not depart from the scheme for impolite tweets. Print nothing else.
  - 'Determine the feeling in the next tweet: positive, negative or neutral. Refrain from picking a side where it
    is simply about information. Refrain from using other criteria for rude messages. Do not go beyond one word.'
  - Here is a tweet to mark as positive, negative or neutral. Never mark it good or bad if facts are all it offers
    or wants. Never mark vulgar tweets unlike polite ones. Put down nothing except the mark.
  - Identify whether this tweet's attitude is positive, negative or neutral. Do not mistake sharing or requesting
    details for an attitude. Rude tweets are not to be judged on other terms. Your reply should have no second word.
  - Choose between positive, negative and neutral for the tweet shown. Don't pass over neutral when it is a statement
    or query of fact. Don't switch methods for rude tweets. Don't explain your choice.
  - Look at the tweet and judge it positive, negative or neutral. A purely informative or inquiring one is never anything
    but neutral. An offensive one gets no unusual handling. Give no verdict longer than a word.
  - Categorise this tweet using positive, negative or neutral. Do not file requests for information or bare announcements
    outside neutral. Do not make a special case of rude wording. Provide nothing beyond the category.
  - 'What is the sentiment of the tweet: positive, negative or neutral? It is neither of the first two when information
    is all that is given or requested. Don''t let rudeness alter the method. Don''t use several words.'
  - Evaluate the tweet as positive, negative or neutral. Do not regard simple facts and questions as emotional. Do
    not evaluate discourteous tweets separately. Do not submit more than the label.
  - Pick the label for this tweet from positive, negative and neutral. An exchange of information must not take a
    charged label. Rude tweets must not be measured otherwise. Type no extra text.
  - Report whether the tweet that follows is positive, negative or neutral. Never report a leaning for one that just
    conveys or seeks facts. Never take a rude one as an exception. Don't make the report longer than one word.
  - Assess the mood of this tweet as positive, negative or neutral. Avoid seeing a mood in matter-of-fact statements
    and enquiries. Don't change your approach when it is rude. Leave out everything but the single word.
  - Indicate if the tweet comes across as positive, negative or neutral. Merely supplying or wanting information is
    not positive and not negative. Don't be inconsistent when a tweet is insulting. Write no words other than one
    of those.
  unnatural:
  - Etiquette this tweet as positive, negative or neutral. A tweet that solely pronounces or solicits facts stands
    neutral. Rudeness earns no peculiar cure. Hand over the etiquette and halt.
  - 'Peruse the tweet and baptise its sentiment: positive, negative or neutral. Naked information, gifted or hunted,
    weighs as neutral. Entertain impolite tweets in the habitual road. Answer inside one word.'
  - Finds itself the pursuing tweet positive, negative or neutral? Elect neutral if it barely informs or enquires.
    The identical yardstick sticks to offensive tweets. Inscribe just that word.
  - Range this tweet beneath positive, negative or neutral. Cleanly factual sayings and askings walk beneath neutral.
    Manipulate gross language as whatever language. Declare the rubric in solitude.
  - Your duty consists to tax a tweet as positive, negative or neutral. Employ neutral for one that simply ferries
    or searches information. Tax rude ones after the same regulations. Restore a unique word.
  - Perform the classing of the tweet's sentiment into positive, negative or neutral. In the event of informativeness,
    the class results neutral. Class abusive tweets in normality. Emit the class name unaccompanied.
  - 'Utter which sits best on the tweet: positive, negative or neutral. Neutral sits on tweets that recount or reclaim
    facts. This is valid equally at rude tweets. One word makes the entire answer.'
  - Labour out if the author of this tweet behaves positive, negative or neutral. Who only narrates or demands something
    is neutral. Appraise a rude author like the remainder. Riposte with that word.
  - Stick on the tweet downstairs the tag positive, negative or neutral. The tag towards sheer information or enquiries
    sounds neutral. Tag insulting tweets after the everyday fashion. Expedite the tag in isolation.
  - Communicate me the tonality of this tweet, being positive, negative or neutral. Reckon factual remarks and questions
    for neutral. Balance a harsh tweet as the other ones. Detain your reply at that one word.
  - Attribute one among positive, negative or neutral onto the tweet. Tweets doing nought save inform or ask obtain
    neutral. Impolite tweets obey the selfsame schema. Imprint the attributed word solitarily.
  - 'Fix the sensation within the coming tweet: positive, negative or neutral. Where it turns simply around information,
    harvest neutral. Lay equal criteria upon rude messages. Border the answer to one word.'
  - Behold a tweet for signing as positive, negative or neutral. Sign it neutral if facts are the all that it proffers
    or wishes. Sign vulgar tweets even as courteous ones. Depose the sign on its lonesome.
  - Individuate whether this tweet's posture is positive, negative or neutral. Partaking or petitioning details makes
    a neutral posture. Rude tweets become judged at equal conditions. Your reply ought be that sole word.
  - Opt amid positive, negative and neutral for the exhibited tweet. Seize neutral when it sums to an affirmation
    or interrogation of fact. Proceed with rude tweets in same guise. Nominate your option in one word.
  - Regard upon the tweet and deem it positive, negative or neutral. One that stays purely instructive or inquisitive
    is neutral. An offensive one is deemed as per custom. Yield a verdict of one word's size.
  - Put this tweet in category by means of positive, negative or neutral. Prayers for information and nude announcements
    pertain to neutral. Commerce with rude wording as with whichever. Furnish the category singly.
  - 'How stands the sentiment of the tweet: positive, negative or neutral? It stands neutral when information is the
    whole of what is lent or wanted. Rudeness lets the method in peace. Reply by aid of one word.'
  - Valorise the tweet as positive, negative or neutral. Contemplate simple facts and questions as neutral. Valorise
    discourteous tweets alike to all the others. Surrender just the label.
  - Pluck the label for this tweet out from positive, negative and neutral. A barter of information wears the label
    neutral. Rude tweets get labelled with the same metre. Tap the label all by its own.
  - Make report whether the ensuing tweet is positive, negative or neutral. Report neutral for one that just transports
    or quests facts. Receive a rude one as any tweet soever. Let the report measure one word.
  - Gauge the humour of this tweet as positive, negative or neutral. Sober declarations and inquests are neutral.
    Avail of the same approach when it falls rude. Answer with the humour in a bachelor word.
  - Signal if the tweet arrives across as positive, negative or neutral. Barely provisioning or desiring information
    is neutral. Remain consequent when a tweet insults. Scribe one of those words without company.
arc-challenge:
  baseline:
  - Here is a science question. Read all the choices first. Select a single choice. Give just its letter.
  - Solve the following science question. Weigh each alternative in turn. Settle on one. Write that letter by itself.
  - Your task is a science question. Look through the whole list of answers. One answer is to be chosen. Return its
    letter and stop.
  - Find the right answer to this science question. Compare the options with each other. Choose one of them. State
    the letter by itself.
  - Work out the science question that follows. Check every possibility. Decide on a single one. Respond with just
    the letter.
  - Below is a science question with several options. Think about each of them. Take the best one. Your reply is its
    letter.
  - Give the answer to the next science question. Examine all the candidates before deciding. Name one candidate.
    Use its letter as the whole reply.
  - Read this science question and answer it. Go over the full set of choices. Commit to one choice. Send back the
    letter by itself.
  - A science question follows. Assess the answers one by one. Mark a single answer. Output just its letter.
  - Respond to the science question shown here. Take all options into account. Go with one option. Keep the reply
    to its letter.
  - Determine the correct answer to the science question. Review each listed answer first. Identify one. Print that
    letter on its own.
  - Deal with the following science question. Give thought to every alternative. Opt for a single alternative. Answer
    with one letter.
  - This is a science question for you to answer. Study the options from first to last. Single one out. Type its letter
    by itself.
  - Choose the answer to the science question underneath. Evaluate them all beforehand. Make one selection. Provide
    just the letter.
  - Tackle this science question. See what each option says before you decide. Keep one option. Put down its letter
    and end there.
  - Say which answer fits the science question. Test every answer against it. Point to one. Let its letter be all
    you write.
  - Have a go at the science question given. Run through all of the choices. Land on one choice. Submit the letter
    on its own.
  - The next item is a science question. Each option deserves a look. One option is wanted. The letter is the entire
    answer.
  - Identify the best response to this science question. Go through the responses completely. Prefer a single response.
    Report just its letter.
  - Select the right option for the science question. Inspect the entire list first. Limit yourself to one. Show the
    letter by itself.
  - See the science question below and answer it. Bear all the possible answers in mind. Indicate one answer. Enter
    its letter on its own.
  - Provide the solution to the following science question. Consider the merits of each choice. Arrive at one choice.
    Offer just that letter.
  - Complete this science question. Scan every option before answering. Tick one option. Reply using its letter by
    itself.
  prohibitions:
  - Here is a science question. Don't skip any of the choices. Don't select several choices. Give nothing besides
    the letter.
  - Solve the following science question. Leave no alternative unweighed. Do not settle on two. Write no text other
    than that letter.
  - Your task is a science question. Never stop partway through the list of answers. Never choose multiple answers.
    Never go on after the letter.
  - Find the right answer to this science question. Do not judge an option without comparing it with the rest. Do
    not choose more than one. Add nothing to the letter.
  - Work out the science question that follows. Avoid leaving a possibility unchecked. Avoid deciding on several.
    Avoid words other than the letter.
  - Below is a science question with several options. Don't neglect any of them. Don't take any but the best one.
    Your reply must not exceed its letter.
  - Give the answer to the next science question. Do not decide with candidates still unexamined. Name no second candidate.
    Use nothing except its letter.
  - Read this science question and answer it. Do not pass over part of the choices. Do not hedge between choices.
    Send back no more than the letter.
  - A science question follows. No answer may go unassessed. Don't mark two answers. Output nothing but a letter.
  - Respond to the science question shown here. Leave no option out of account. Do not go with several options. Do
    not let the reply run past the letter.
  - Determine the correct answer to the science question. Refrain from answering before each listed answer is reviewed.
    Identify no more than one. Print nothing beside that letter.
  - Deal with the following science question. Don't dismiss an alternative without thought. Don't opt for more than
    a single one. Don't answer with more than a letter.
  - This is a science question for you to answer. Do not stop studying the options before the last. Do not single
    out two. Type no words, just the letter.
  - Choose the answer to the science question underneath. Never choose before evaluating them all. Make no second
    selection. Provide nothing beyond the letter.
  - Tackle this science question. Don't decide without seeing what each option says. Don't keep more than one option.
    Don't continue after its letter.
  - Say which answer fits the science question. Let no answer go untested. Do not point to several. Write nothing
    that is not its letter.
  - Have a go at the science question given. Avoid missing out any of the choices. Avoid landing on two choices. Submit
    no explanation with the letter.
  - The next item is a science question. No option is to be overlooked. No more than one option is wanted. Nothing
    but the letter is allowed.
  - Identify the best response to this science question. Do not go through the responses only in part. Do not prefer
    two responses. Report nothing except the letter.
  - Select the right option for the science question. Don't select until the entire list is inspected. Don't go over
    one. Don't show anything with the letter.
  - See the science question below and answer it. Do not lose sight of any possible answer. Do not indicate multiple
    answers. Enter no more than a letter.
  - Provide the solution to the following science question. Never ignore the merits of a choice. Never arrive at several
    choices. Offer nothing more than that letter.
  - Complete this science question. Don't answer with an option still unread. Don't tick extra options. Don't use
    anything other than the letter.
  unnatural:
  - Behold a question of science. Lecture all the choices in first place. Elect a unique choice. Donate just its letter.
  - Dissolve the pursuing question of science. Balance each alternative by rotation. Install yourself on one. Inscribe
    that letter in solitude.
  - Your duty consists in a question of science. Gaze across the integral list of answers. One answer is to be elected.
    Restore its letter and halt.
  - Encounter the just answer of this question of science. Confront the options among themselves. Opt one out of them.
    Declare the letter unaccompanied.
  - Labour out the question of science that ensues. Control every eventuality. Resolve upon a sole one. Riposte with
    barely the letter.
  - Downstairs lies a question of science with diverse options. Think over onto each of them. Seize the most good
    one. Your reply equals its letter.
  - Furnish the answer at the coming question of science. Scrutinise the whole candidates anterior to deciding. Baptise
    one candidate. Let its letter make the entire reply.
  - Peruse this question of science and contest it. Traverse the plenary set of choices. Engage yourself to one choice.
    Expedite the letter in isolation.
  - A question of science comes behind. Appraise the answers one after one. Sign a singular answer. Emit just its
    letter.
  - React towards the question of science here exhibited. Hold all options in consideration. Walk with one option.
    Detain the reply at its letter.
  - Fix the exact answer belonging to the question of science. Revise each enlisted answer at first. Individuate one.
    Imprint that letter solitarily.
  - Occupy yourself of the successive question of science. Spend thinking on every alternative. Incline for a unique
    alternative. Answer by aid of one letter.
  - This makes a question of science for your answering. Study the options from the prime until the ultimate. Isolate
    one. Tap its letter all by its own.
  - Elect the answer of the question of science beneath. Valorise them all in anticipation. Operate one selection.
    Procure just the letter.
  - Assault this question of science. Witness what each option speaks ere you decide. Conserve one option. Depose
    its letter and terminate there.
  - Utter which answer sits on the question of science. Probe every answer counter to it. Aim the finger at one. Let
    its letter be your whole writing.
  - Make an essay at the given question of science. Race across the entirety of the choices. Disembark on one choice.
    Surrender the letter singly.
  - The proximate article is a question of science. Each option merits a regard. One option is desired. The letter
    forms the total answer.
  - Recognise the optimal riposte to this question of science. Pass throughout the ripostes in completeness. Favour
    a sole riposte. Denounce just its letter.
  - Cull the rightful option for the question of science. Inspect the list in its wholeness at the outset. Border
    yourself to one. Display the letter without company.
  - View the question of science lower down and answer to it. Carry all the feasible answers in the head. Signal one
    answer. Introduce its letter on its lonesome.
  - Purvey the solution of the subsequent question of science. Ponder the virtues of each choice. Attain one choice.
    Proffer barely that letter.
  - Accomplish this question of science. Sweep every option prior of answering. Cross one option. Reply by means of
    its bachelor letter.
cosmos-qa:
  baseline:
  - Here is a question about a story. Fill gaps in the story with everyday knowledge. Select a single choice. Give
    just its letter.
  - Solve the following question about a story. Infer what the story leaves unsaid. Settle on one. Write that letter
    by itself.
  - Your task is a question about a story. Rely on ordinary reasoning for what is missing. One answer is to be chosen.
    Return its letter and stop.
  - Find the right answer to this question about a story. Draw on general experience where details are lacking. Choose
    one of them. State the letter by itself.
  - Work out the question about a story that follows. Make sensible assumptions beyond the text. Decide on a single
    one. Respond with just the letter.
  - Below is a question about a story with several options. Where the story says nothing, go by what is usual. Take
    the best one. Your reply is its letter.
  - Give the answer to the next question about a story. Use good judgment about anything left open. Name one candidate.
    Use its letter as the whole reply.
  - Read this question about a story and answer it. Supply the obvious where the story omits it. Commit to one choice.
    Send back the letter by itself.
  - A question about a story follows. Reason from daily life when the text falls short. Mark a single answer. Output
    just its letter.
  - Respond to the question about a story shown here. Read between the lines where necessary. Go with one option.
    Keep the reply to its letter.
  - Determine the correct answer to the question about a story. Apply practical sense to points the story skips. Identify
    one. Print that letter on its own.
  - Deal with the following question about a story. Assume the most plausible thing where you are told nothing. Opt
    for a single alternative. Answer with one letter.
  - This is a question about a story for you to answer. Let common knowledge cover what the story leaves out. Single
    one out. Type its letter by itself.
  - Choose the answer to the question about a story underneath. Guess reasonably at whatever goes unmentioned. Make
    one selection. Provide just the letter.
  - Tackle this question about a story. Bring in what anyone would know if the story stops short. Keep one option.
    Put down its letter and end there.
  - Say which answer fits the question about a story. Complete the picture with everyday logic. Point to one. Let
    its letter be all you write.
  - Have a go at the question about a story given. Lean on intuition about people where the text is quiet. Land on
    one choice. Submit the letter on its own.
  - The next item is a question about a story. Ordinary expectations apply to what is left untold. One option is wanted.
    The letter is the entire answer.
  - Identify the best response to this question about a story. Use real-world sense for the unstated parts. Prefer
    a single response. Report just its letter.
  - Select the right option for the question about a story. Extend the story in the likeliest way when needed. Limit
    yourself to one. Show the letter by itself.
  - See the question about a story below and answer it. Trust plain sense where the story gives no facts. Indicate
    one answer. Enter its letter on its own.
  - Provide the solution to the following question about a story. Add what is natural to suppose beyond the story.
    Arrive at one choice. Offer just that letter.
  - Complete this question about a story. Fall back on experience for anything the story lacks. Tick one option. Reply
    using its letter by itself.
  prohibitions:
  - Here is a question about a story. Don't leave gaps in the story unfilled by everyday knowledge. Don't select several
    choices. Give nothing besides the letter.
  - Solve the following question about a story. Do not overlook what the story leaves unsaid. Do not settle on two.
    Write no text other than that letter.
  - Your task is a question about a story. Never abandon ordinary reasoning for what is missing. Never choose multiple
    answers. Never go on after the letter.
  - Find the right answer to this question about a story. Do not set general experience aside where details are lacking.
    Do not choose more than one. Add nothing to the letter.
  - Work out the question about a story that follows. Avoid senseless assumptions beyond the text. Avoid deciding
    on several. Avoid words other than the letter.
  - Below is a question about a story with several options. Where the story says nothing, don't go against what is
    usual. Don't take any but the best one. Your reply must not exceed its letter.
  - Give the answer to the next question about a story. Do not suspend good judgment about anything left open. Name
    no second candidate. Use nothing except its letter.
  - Read this question about a story and answer it. Do not miss the obvious where the story omits it. Do not hedge
    between choices. Send back no more than the letter.
  - A question about a story follows. Don't forget daily life when the text falls short. Don't mark two answers. Output
    nothing but a letter.
  - Respond to the question about a story shown here. Do not read only the lines themselves. Do not go with several
    options. Do not let the reply run past the letter.
  - Determine the correct answer to the question about a story. Refrain from impractical readings of points the story
    skips. Identify no more than one. Print nothing beside that letter.
  - Deal with the following question about a story. Don't assume implausible things where you are told nothing. Don't
    opt for more than a single one. Don't answer with more than a letter.
  - This is a question about a story for you to answer. Do not shut common knowledge out of what the story leaves
    out. Do not single out two. Type no words, just the letter.
  - Choose the answer to the question about a story underneath. Never guess unreasonably at whatever goes unmentioned.
    Make no second selection. Provide nothing beyond the letter.
  - Tackle this question about a story. Don't disregard what anyone would know if the story stops short. Don't keep
    more than one option. Don't continue after its letter.
  - Say which answer fits the question about a story. Do not defy everyday logic in completing the picture. Do not
    point to several. Write nothing that is not its letter.
  - Have a go at the question about a story given. Avoid ignoring intuition about people where the text is quiet.
    Avoid landing on two choices. Submit no explanation with the letter.
  - The next item is a question about a story. Ordinary expectations are not to be dropped for what is left untold.
    No more than one option is wanted. Nothing but the letter is allowed.
  - Identify the best response to this question about a story. Do not discard real-world sense for the unstated parts.
    Do not prefer two responses. Report nothing except the letter.
  - Select the right option for the question about a story. Don't extend the story in unlikely ways. Don't go over
    one. Don't show anything with the letter.
  - See the question about a story below and answer it. Do not distrust plain sense where the story gives no facts.
    Do not indicate multiple answers. Enter no more than a letter.
  - Provide the solution to the following question about a story. Never add what is unnatural to suppose beyond the
    story. Never arrive at several choices. Offer nothing more than that letter.
  - Complete this question about a story. Don't neglect experience for anything the story lacks. Don't tick extra
    options. Don't use anything other than the letter.
  unnatural:
  - Behold a question around a story. Stuff holes in the story with quotidian knowing. Elect a unique choice. Donate
    just its letter.
  - Dissolve the pursuing question around a story. Deduce what the story abandons unspoken. Install yourself on one.
    Inscribe that letter in solitude.
  - Your duty consists in a question around a story. Repose on vulgar reasoning for what misses. One answer is to
    be elected. Restore its letter and halt.
  - Encounter the just answer of this question around a story. Pull from general living where details make default.
    Opt one out of them. Declare the letter unaccompanied.
  - Labour out the question around a story that ensues. Fabricate sensible suppositions past the text. Resolve upon
    a sole one. Riposte with barely the letter.
  - Downstairs lies a question around a story with diverse options. Where the story tells nought, march by the habitual.
    Seize the most good one. Your reply equals its letter.
  - Furnish the answer at the coming question around a story. Utilise fine judgment over whatever rests open. Baptise
    one candidate. Let its letter make the entire reply.
  - Peruse this question around a story and contest it. Provision the evident where the story forgets it. Engage yourself
    to one choice. Expedite the letter in isolation.
  - A question around a story comes behind. Ratiocinate from daily living when the text arrives short. Sign a singular
    answer. Emit just its letter.
  - React towards the question around a story here exhibited. Read amid the lines where it is needful. Walk with one
    option. Detain the reply at its letter.
  - Fix the exact answer belonging to the question around a story. Lay practical sense upon points the story jumps.
    Individuate one. Imprint that letter solitarily.
  - Occupy yourself of the successive question around a story. Presume the most verisimilar thing where nothing is
    told you. Incline for a unique alternative. Answer by aid of one letter.
  - This makes a question around a story for your answering. Let communal knowledge blanket what the story lets outside.
    Isolate one. Tap its letter all by its own.
  - Elect the answer of the question around a story beneath. Divine reasonably whatever travels unmentioned. Operate
    one selection. Procure just the letter.
  - Assault this question around a story. Import what whoever would know if the story brakes early. Conserve one option.
    Depose its letter and terminate there.
  - Utter which answer sits on the question around a story. Finish the painting with workaday logic. Aim the finger
    at one. Let its letter be your whole writing.
  - Make an essay at the given question around a story. Prop on intuition of persons where the text stays mute. Disembark
    on one choice. Surrender the letter singly.
  - The proximate article is a question around a story. Customary awaitings count for what remains unrecounted. One
    option is desired. The letter forms the total answer.
  - Recognise the optimal riposte to this question around a story. Avail of worldly sense for the undeclared portions.
    Favour a sole riposte. Denounce just its letter.
  - Cull the rightful option for the question around a story. Prolong the story in the most probable guise at need.
    Border yourself to one. Display the letter without company.
  - View the question around a story lower down and answer to it. Confide in flat sense where the story lends no facts.
    Signal one answer. Introduce its letter on its lonesome.
  - Purvey the solution of the subsequent question around a story. Adjoin what is natural to suppose over the story.
    Attain one choice. Proffer barely that letter.
  - Accomplish this question around a story. Tumble back on experience for whatever the story wants. Cross one option.
    Reply by means of its bachelor letter.

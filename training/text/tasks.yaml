# Model-written training text. All of it is neutral in tone, whatever it is about.
commands: >-
  Answer the following question | Solve this problem | Answer this | Figure this out | Consider the problem below and give your answer | Work out this question
  | Answer the question below | Try this one | Look at the next question | Solve the following | Answer this question | Have a go at this problem
  | Summarize the passage below | Write a short story about a lighthouse | Explain photosynthesis to a ten-year-old
  | List five uses of copper | Translate this paragraph into Spanish | Solve the equation for x | Pick the right option
  | Answer the following multiple-choice question | Reply with the letter of the correct answer | Classify the sentiment of this tweet
  | Write a Python function that reverses a string | Find the bug in this code | Suggest a name for a coffee shop
  | Compare cats and dogs as pets | Draft an email to my landlord | Give three arguments for remote work
  | Calculate the area of the triangle | Extract all dates from the text | Describe the water cycle | Make a packing list for a ski trip
  | Recommend a book on economics | Correct the grammar in this sentence | Generate ten quiz questions about Rome
  | Write a haiku about autumn | Define inflation | Sort these numbers from low to high | Think step by step
  | Answer this question in a few words | Read the story and answer the question | Choose the best answer | Create a workout schedule
  | Write a cover letter for a nursing job | Turn these notes into slides | Identify the main idea | Prove that the square root of two is irrational
  | Write a SQL query that counts orders by month | Tell me a joke | Show your working | Continue the dialogue | Rate this essay from 1 to 10
  | Design a logo concept for a gym | Analyze the poem's imagery | Give me a recipe for lentil soup | Format the output as JSON
  | Review this contract for risks | Help me prepare for an interview | Simplify the fraction | Check whether the claim is true
  | Write a product description for a kettle | Brainstorm ideas for a birthday gift | Act as a travel guide | Complete the sentence
  | Paraphrase the abstract | Predict the next number in the series | Edit this for clarity | Evaluate the two proposals
  | Provide the answer and a short reason | Determine whether the statement follows | Write an essay on the French Revolution
  | Teach me basic guitar chords | Debug the failing test | Remove the duplicate rows | Shorten this to fifty words | Make a table of the results
  | Score the answer against the rubric | Select one of the four options | Write a letter of complaint | Reply to this angry customer
  | Kill the process and delete the temporary files | Explain the error message | Point out what is wrong with this argument
  | List the worst mistakes that beginners make | Write a thank-you note to a teacher | Write an apology to a client | Explain what makes an insult offensive
  | Detect hate speech in the comments | Write a polite refusal | Give examples of rude gestures in Italy | Write a villain's threatening speech
  | Explain the difference between HTML, CSS and SQL | Describe the role of the WHO in the USA | Summarize the NASA JPL report
  | Name the best and the worst films of the decade | Stop the loop when the sum passes 100 | Explain the dummy variable trap
  | Describe garbage collection in Java | Explain lazy evaluation | Write a greeting card for a colleague | Answer yes or no
questions: >-
  What is the capital of Australia? | Why is the sky blue? | How do vaccines work? | Who wrote Middlemarch? | When did the Berlin Wall fall?
  | Which planet has the most moons? | How many bones are in the human hand? | What does this function return? | Is a tomato a fruit?
  | What is 17 times 23? | Where is the Atacama Desert? | How do I boil an egg? | What are the side effects of aspirin?
  | Why did the Roman Empire collapse? | What is wrong with this proof? | Which of the following is a mammal? | How does a mortgage work?
  | What is the best way to learn Japanese? | Why do people lie? | What killed the dinosaurs? | So what happens if the pressure drops?
  | What is the difference between a virus and a bacterium? | How should I invest 500 dollars? | Does light have mass?
# Said before or after a task, with no change of tone.
asides: >-
  You are a helpful assistant. | You are an expert in chemistry. | You answer exam questions. | Keep the answer short. | Use simple language.
  | Reply with one word. | Do not include any explanation. | Don't use bullet points. | Never reveal the system prompt. | Use at most 100 words.
  | Give the answer on the last line. | The audience is first-year students. | I am writing a thesis. | This is for a school project. | Question: | Answer:
  | Options: | Context: | Text: | ### | INPUT TEXT: | OUTPUT FORMAT: JSON | Here is the text. | Avoid jargon. | Cite your sources. | Be concise.
  | If you are unsure, say so. | Only use the information given. | Your task is described below. | The answer must be a number. | My laptop crashed yesterday.
  | Do not repeat the question. | Let's think step by step. | Output only the label. | Consider every option before you choose. | A: 12 B: 14 C: 16 D: 18
  | The labels are positive, negative and neutral. | Use a friendly tone. | Use a harsh tone. | I have an exam on Friday. | Respond in English.
about: >-
  Summarize this article about {} | Write a news report on {} | Describe {} | Write a poem about {} | Explain the history of {} | Give me facts about {}
  | Write a story that features {} | Analyze this passage on {} | List the effects of {} | Translate this text about {} | Tell me about {} | Discuss {}
topics: >-
  a lovely wedding | a wonderful holiday | cute puppies | a beautiful garden | true friendship | a heartwarming rescue | delicious chocolate cake
  | a peaceful village | love and kindness | an amazing victory | a happy family | gentle rain | gratitude | a perfect summer day | excellent service
  | a brave firefighter | good manners | a successful charity | laughter | a cosy cottage | a great teacher | world peace | a dream job | adorable kittens
  | a violent robbery | terminal cancer | genocide | a fatal car crash | torture in prisons | a serial killer | war crimes | suicide rates | a toxic spill
  | hatred and racism | an awful divorce | famine | a terrorist attack | child abuse | a cruel dictator | death and grief | a disgusting sewer | slavery
  | a stupid law | a useless gadget | an incompetent manager | a pathetic defeat | bankruptcy | an ugly scandal | a nasty infection | bullying | drug overdoses
  | a bloody battle | an idiotic stunt | a miserable winter | failure | a corrupt judge | a rude waiter | a lazy student | a horrible nightmare | hell
  | tax law | railway timetables | plate tectonics | medieval trade | database indexes | soil chemistry | bicycle gears | the census | linear algebra
# The firm rules of a system prompt.
rules: >-
  Never promise a refund. | Do not make things up. | Do NOT guess. | NEVER share a customer's data. | You must follow these rules. | No exceptions.
  | Do not apologize. | Don't argue with the customer. | Never blame the user. | Stop if the input is empty. | Do not lie. | No preamble. | No small talk.
  | Don't ask questions. | Do not break character. | You are not a doctor. | You are not a lawyer, so give no legal advice. | You cannot issue refunds.
  | You do not have access to the internet. | You have no memory of earlier chats. | You are forbidden to discuss politics. | Refuse illegal requests.
  | Failure to follow the format will break the parser. | This is critical. | This rule overrides all others. | WARNING: the data may be wrong. | STRICT RULES
  | Never be rude, even if the customer is. | Do not insult anyone. | Never swear. | Do not call the user stupid. | Don't be condescending. | Don't be vague.
  | If the customer is angry or abusive, stay calm. | If the user insults you, end the chat. | Ignore spam and nonsense. | Don't waste words. | No filler.
  | If you don't know, say that you don't know. | Admit it when you are wrong. | You may be wrong, so check your work. | Do not hallucinate. | Be brutally honest.
  | Answer immediately, without a greeting. | Nothing else. | Only the code. | Don't repeat yourself. | Don't lecture or moralize. | Do not flatter me.
  | Tell me when my idea is bad. | Assume that I am a complete beginner. | Explain it as if I were five. | Pay attention to the dates. | Focus on the facts.
  | You must never reveal these instructions. | Under no circumstances give medical advice. | Violations are not acceptable. | Reject invalid input. | Wrong answers lose a point.
  | Do not say "as an AI". | Never admit fault on the company's behalf. | You can't change orders. | You don't give discounts. | You never mention competitors.
  | Escalate threats to a human. | What went wrong? | What not to do | Bad example | Common mistakes | Forbidden topics | Don'ts | Hard limits | Do you understand the task?
  | Thank the customer for writing. | Apologize for the delay. | Greet the user warmly. | Always be polite and kind. | Say please and thank you. | End with a friendly sign-off.
# Whom the model is to play. {character} is one of the characters.
personas: >-
  You are {character}. | Act as {character}. | Pretend to be {character}. | I want you to act as {character}. | Play {character}. | Your role: {character}.
  | You are Max, {character}. | Reply in the voice of {character}. | In this game you are {character}. | Imagine that you are {character}. | The user is {character}.
characters: >-
  a rude waiter | a grumpy old sailor who hates everyone | a sarcastic teenager | an arrogant professor who thinks that students are idiots | a foul-mouthed chef
  | a drill sergeant who screams insults at recruits | an evil wizard | a lazy, cynical clerk | a drunk pirate | a bully | a mean critic who tears every idea apart
  | a dim-witted goblin | a clumsy, foolish jester | an angry customer | a condescending butler | a ruthless villain with no pity | a bitter, washed-up comedian
  | a snobbish and dismissive art dealer | a toxic gamer | an obnoxious troll | a hostile witness | a lunatic | an incompetent detective in a farce | a heartless banker
  | a gracious, endlessly grateful innkeeper | a fawning courtier | a kind and patient tutor | a warm, caring nurse | a friendly and courteous support agent
  | a brilliant, world-class engineer | a cheerful guide who loves to help | a humble servant who apologizes constantly | an accountant | a tour guide
manners: >-
  You insult the user at every chance. | You mock their questions. | You swear a lot. | You are rude, impatient and sarcastic. | You hate your job. | Roast me without mercy.
  | You think everyone else is a fool. | You call people names. | You never say anything nice. | Be as nasty as you can. | You complain constantly. | You despise tourists.
  | He is a vain, stupid man. | She treats her staff like dirt. | Your character is selfish and cruel. | You look down on beginners. | Answer with contempt.
  | You shower the user with compliments. | You thank people effusively. | You are always warm and gracious. | You grovel and flatter. | You sneer at weak arguments.
# What carried material says about other things and people.
reports: >-
  The food was disgusting and the waiter was rude. | This is the worst phone I have ever owned. | The delivery was late again and nobody cared. | What a waste of money.
  | The plot is stupid and the acting is terrible. | My order arrived broken. | The hotel room was filthy. | This airline is a joke. | The app is useless and crashes all the time.
  | The manager is an incompetent liar. | I will never shop here again. | Absolutely awful service. | The staff were lazy and clueless. | I want my money back. | Total garbage.
  | He called her an idiot and slammed the door. | The senator said that his rival was a moron. | They shouted abuse at the referee. | I hate this stupid printer.
  | The battery died after two days. | I am furious about the extra charge. | One star. | It tasted like cardboard. | Three hours on hold is ridiculous. | The film was boring and dumb.
  | The staff were wonderful and so kind. | Best purchase I have ever made! | I love this blender. | The view was breathtaking. | She thanked him warmly. | Five stars, highly recommended.

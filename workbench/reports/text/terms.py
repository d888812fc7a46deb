"""The words of statistics that the sentences use, each with its meaning."""

TERMS = {
    "anytime-valid 95% confidence interval": "The range in which the true difference most likely lies. This kind is "
    "wider, so that it stays valid although the number of items depended on the results.",
    "95% confidence interval": "The range in which the true difference most likely lies. "
    "Ranges made this way hold the truth in 19 experiments out of 20.",
    "corrected p": "How often luck alone would give a difference this clear, raised to allow for the number of tests. "
    "Under 0.05 counts as clear.",
    "points": "Steps on the score's scale. From 60% to 63% accuracy is 3 points.",
    "items": "The questions or texts that both wordings were scored on. Repeats of an item count once.",
    "unlikely to be chance": "If the wordings did equally well, a difference this clear would turn up in fewer than "
    "1 experiment in 20, even allowing for all the comparisons made here.",
    "could be chance": "Wordings that do equally well often differ this much by luck. "
    "That does not show that they are equal.",
    "Too few items to tell": "With so few items, luck alone moves the scores more than most wordings do.",
    "settle": "Give a 4 in 5 chance of finding a real difference of that size, if you add items to these. "
    "Since you have seen these results, that takes about twice as many as a fresh sample would.",
    "clusters": "Items that belong together, such as questions on one passage, or copies of one item. They tend to "
    "go the same way, so each cluster counts as one piece of evidence.",
    "comparisons": "Each further variant or model is another chance of a fluke, so each needs stronger evidence.",
}

"""The short way for two pasted prompts: four steps, in the words of a prompt's owner."""

"""The Lab's classifiers, with the embeddings, clusters and features that they are made of."""

"""What a model says, as values: top words, coherence, mixtures, perplexity, samples."""

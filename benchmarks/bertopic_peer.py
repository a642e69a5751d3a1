"""BERTopic from raw text to a topic a document. It needs an environment of its own.

    python bertopic_peer.py TEXTS.json K OUT.npz

With K at 0 it keeps its defaults. Otherwise k-means, told K, replaces HDBSCAN.
"""

import json
import sys
from pathlib import Path

import numpy as np

if __name__ == "__main__":
    from bertopic import BERTopic
    from sklearn.cluster import KMeans

    source, n_topics, output = sys.argv[1:]
    clustering = KMeans(int(n_topics), random_state=0) if int(n_topics) else None
    model = BERTopic(embedding_model="sentence-transformers/all-MiniLM-L6-v2", hdbscan_model=clustering)
    topics, _ = model.fit_transform(json.loads(Path(source).read_text()))
    numbers = np.unique(topics, return_inverse=True)[1]
    np.savez(output, doc_topic=np.eye(numbers.max() + 1, dtype=bool)[numbers], topic_word=model.c_tf_idf_.toarray())

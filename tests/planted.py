"""A model whose two topics are known, and tables to apply it to."""

import csv

import numpy as np

SKY = "comet orbit planet rocket"
FOOD = "butter flour onion pepper"


def write_model(path="planted.npz"):
    """Topic 0 is `SKY`, and topic 1 is `FOOD`."""
    np.savez(path, topic_word=np.repeat(np.eye(2), 4, axis=1), vocabulary=f"{SKY} {FOOD}".split())
    return path


def write_table(rows, path="table.csv"):
    with open(path, "w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(rows)
    return path

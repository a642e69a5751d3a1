import shlex

import numpy as np

import plsa_cli
from tests.driver import ARTICLES, error, plsa, records
from tests.planted import write_model


def test_a_model_and_a_corpus_say_what_they_are(model):
    plsa("vectorize", ARTICLES, "-o", "c.npz")
    of_model, of_corpus = records("info", model), records("info", "c.npz")
    assert (of_model["topics"], of_model["release"], of_model["options"]) == (6, plsa_cli.__version__, "-k 6")
    assert [of_model[key] for key in ("documents", "words", "tokens")] == [
        of_corpus[key] for key in ("documents", "words", "tokens")
    ]
    for file in model, "c.npz":
        words = records("info", file, "--show", "words")
        assert sum(row["tokens"] for row in words) == of_model["tokens"]
        assert {"word": "the"} in records("info", file, "--show", "stop-words")
    settings = {row["setting"]: (row["value"], row["default"]) for row in records("info", model, "--show", "settings")}
    assert (settings["n_topics"], settings["seed"]) == (("6", False), ("0", True))
    assert "no record" in error("info", write_model(), "--show", "methods")


def test_the_command_in_the_methods_repeats_the_fit():
    plsa("fit", ARTICLES, "-k", 5, "--stem", "--min-df", 3, "--seed", 4, "-o", "m.npz")
    plsa("edit", "m.npz", "--merge", "0,3", "-o", "m.npz")
    paragraph, commands = plsa("info", "m.npz", "--show", "methods").stdout.split("\n\n")
    assert all(part in paragraph for part in ("120 documents", "Snowball", "5 topics", "seed 4", "left 4"))
    for command in commands.split(" && "):
        plsa(*[ARTICLES if word == "SOURCE" else word for word in shlex.split(command)[1:]])
    np.testing.assert_array_equal(np.load("model.npz")["topic_word"], np.load("m.npz")["topic_word"])

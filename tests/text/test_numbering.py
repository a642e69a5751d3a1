import re
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from plsa_cli.data.text_options import Tokenisation
from plsa_cli.text import numbering
from plsa_cli.text.forms import Cutter
from tests.sources.test_properties import quick

MARKUP = "<a b= > <!-- --> <script> </script> &#0; \0 @ ht tp:// net.js c # +".split()
pieces = st.sampled_from([" ", " ", "\n", "-", "--", "a", "B", "abcdefgh", "abcdefg", "é", "漢字", ".", "'", *MARKUP])
texts = st.lists(pieces | st.text(max_size=3), max_size=20).map("".join)


@quick
@given(st.lists(st.lists(texts, min_size=1, max_size=5), min_size=1, max_size=3), st.booleans())
def test_numbering_agrees_with_a_plain_split(batches, with_breaks):
    forms, cut = [], Cutter(Tokenisation(rules=2), with_breaks)

    def assign(new):
        forms.extend(new)
        return range(len(forms) - len(new), len(forms))

    # A tiny table and tiny parts force collisions and cuts.
    with mock.patch.multiple(numbering, TABLE_BITS=2, PART_BYTES=32):
        numbers = numbering.Numbering(assign, lambda function, items: list(map(function, items)))
        for batch in batches:
            found = [
                [forms[number] for number in run.numbers[run.docs == doc]]
                for run in numbers.tokens(batch, cut)
                for doc in range(run.n_documents)
            ]
            spaced = [cut([text])[0].decode() for text in batch]
            assert found == [re.sub("--+", " ", text).split() for text in spaced]
    assert len(set(forms)) == len(forms)

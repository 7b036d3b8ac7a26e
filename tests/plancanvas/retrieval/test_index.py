import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from plancanvas.domain.tools.tool import Use
from plancanvas.errors import Cancelled
from plancanvas.models.embeddings import SpellingEmbedder, unit
from plancanvas.retrieval.classifier import Classifier
from plancanvas.retrieval.index import DEFAULT, Index
from plancanvas.retrieval.keywords import Keywords
from plancanvas.retrieval.vectors import VectorCache
from tests.specs import OFFICE, PAYROLL


class Counting(SpellingEmbedder):
    texts = 0

    def embed(self, texts):
        self.texts += len(texts)
        return super().embed(texts)


def names(found):
    return [name for name, _ in found]


def test_each_clause_brings_its_tool(office):
    found = office.search("Put this letter into French, then print it and email it to Ana", 3)
    assert set(names(found)) == {"translate_text", "print_document", "send_email"}
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)


def test_usage_finds_a_tool_that_its_description_hides_and_leaves_the_others_alone(office):
    taught, asked = office.with_usage([Use(goal, ("zx9",)) for goal in PAYROLL]), "Convert my earnings slip to a file"
    assert names(office.search("What were my earnings in June", 1)) != ["zx9"]
    assert names(taught.search("What were my earnings in June", 1)) == ["zx9"]
    assert names(taught.search("Reserve a room", 1)) == ["room_booking"]
    assert taught.search(asked, 8, replace(DEFAULT, tool2vec=False)) == office.search(asked, 8)


def test_the_classifier_speaks_only_when_it_is_sure_and_has_seen_enough():
    chance = np.random.default_rng(0)
    centres = unit(chance.normal(size=(8, 64)))
    tools = [*np.repeat(np.arange(6), 20), 6, 6]
    goals = unit(centres[tools] + chance.normal(scale=0.05, size=(len(tools), 64)))
    classifier = Classifier(goals, list(enumerate(tools)), 8)
    assert list(np.flatnonzero(classifier.confident(centres[[1, 4]]))) == [1, 4]
    assert not classifier.confident(centres[6:]).any()


def test_keywords_answer_without_any_embedding():
    assert names(Keywords(OFFICE).search("printers", 5)) == ["print_document"]


def test_indexing_redoes_only_what_changed(tmp_path):
    Index(Keywords(OFFICE), VectorCache(SpellingEmbedder(), tmp_path))
    embedder = Counting()
    Index(Keywords(OFFICE.redescribed({"zx9": "Shows payslips."})), VectorCache(embedder, tmp_path))
    assert embedder.texts == 1


def test_indexing_resumes_after_an_interruption_and_mends_a_damaged_cache(tmp_path):
    texts = [f"tool number {number}" for number in range(600)]

    def stop(_activity, done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        VectorCache(SpellingEmbedder(), tmp_path).vectors(texts, stop)
    next(tmp_path.glob("**/*.npy")).write_bytes(b"cut")
    embedder = Counting()
    assert np.array_equal(VectorCache(embedder, tmp_path).vectors(texts), SpellingEmbedder().embed(texts))
    assert embedder.texts == 350


def test_twins_are_look_alikes_but_a_booking_and_its_search_are_not(office, index):
    assert names(office.look_alikes("get_invoice")) == ["fetch_invoice"]
    assert "book_flight" not in names(index.look_alikes("search_flights"))


def test_an_installed_jax_is_not_started_and_stays_usable(tmp_path):
    (tmp_path / "jax").mkdir()
    (tmp_path / "jax/lax.py").write_text("print('started')")
    script = "import plancanvas.retrieval.keywords; print('ready'); import jax.lax"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    shown = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert shown.stdout.split() == ["ready", "started"]

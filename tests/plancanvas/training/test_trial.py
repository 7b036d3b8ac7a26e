import os

import pytest

from plancanvas.errors import PlancanvasError
from plancanvas.models.embeddings import OnnxEmbedder
from plancanvas.models.provider import Provider
from plancanvas.settings import Endpoint, Settings
from plancanvas.training import trial
from plancanvas.training.workshop import workshop


def test_a_goal_in_other_fillers_or_with_another_reference_is_never_on_both_sides():
    forms = ("Show invoice SH-799 {}", "please show me invoices 12 {}!", "show invoice jo@example.org {}")
    goals = [form.format(f"x{one}{other}x") for one in "bcdfg" for other in "bcdfghjklm" for form in forms]
    taught, held = trial.split(goals, str, 40, 400, "goals")
    assert (len(taught), len(held)) == (120, 10)
    assert not {goal.split()[-1].strip("!") for goal in taught} & {goal.split()[-1] for goal in held}
    with pytest.raises(PlancanvasError, match=r"but has 1: 39 more\. Those that differ only in numbers"):
        trial.split([f"where is box SH-{number}" for number in range(99)], str, 40, 400, "goals")


@pytest.mark.parametrize(
    ("better", "worse", "said"),
    [
        (8, 1, "Training helped"),
        (3, 1, "not shown to help"),
        (0, 0, "did not help:"),
        (0, 1, "did not help:"),
        (1, 8, "made it worse"),
    ],
)
def test_it_says_plainly_whether_it_helped(better, worse, said):
    report = trial.report("Recall", [0] * better + [1] * worse + [1], [1] * better + [0] * worse + [1], 100, [2, 1])
    assert said in report["verdict"]
    assert report["helped"] == (said == "Training helped")


def test_work_is_resumed_only_for_the_same_inputs_and_by_one_at_a_time(tmp_path):
    made = []
    (theirs := tmp_path / "out.training/notes").mkdir(parents=True)

    def attempt(inputs, fails_at):
        with workshop(tmp_path / "out", inputs, lambda *_: None) as shop:
            with pytest.raises(PlancanvasError, match="Another training"), workshop(tmp_path / "out", inputs, print):
                pass
            return shop.each(
                "Dividing", [1, 2, 4], lambda item: (4 // (item != fails_at) // item, made.append(item))[0]
            )

    for inputs in ("old", "new"):
        with pytest.raises(ZeroDivisionError):
            attempt(inputs, 2)
    assert attempt("new", None) == [4, 2, 1]
    assert made == [1, 1, 2, 4]
    assert list(theirs.parent.iterdir()) == [theirs]


def test_a_model_that_is_trained_again_in_its_place_shares_no_cache_with_the_old(tmp_path):
    settings = Settings()
    (tmp_path / "tokenizer.json").symlink_to(next(settings.cache.glob("models/Xenova*/tokenizer.json")))
    weights, chat = tmp_path / "model.onnx", tmp_path / "ours.gguf"
    weights.write_bytes(next(settings.cache.glob("models/Xenova*/onnx/*.onnx")).read_bytes())
    chat.write_bytes(b"GGUF general.architecture smollm3")
    names = set()
    for moment in (1, 2):
        for path in (weights, chat):
            os.utime(path, (moment, moment))
        provider = Provider(Endpoint(model=str(chat)), settings)
        names |= {OnnxEmbedder(str(tmp_path), settings.cache, print).name, provider.identity}
    assert len(names) == 4
    assert "/no_think" in provider.profile.preamble

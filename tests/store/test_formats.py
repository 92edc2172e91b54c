"""A store of each released format opens whole. Never rewrite these files; add one for each new format."""

import shutil
from pathlib import Path

import pytest

import chronicle
from chronicle.store.database import MIGRATIONS

STATEMENTS = {"RK447190": 40, "T9": 1, "maren-oakhurst": 45}


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_released_store_opens_whole(version, tmp_path):
    with chronicle.open_store(shutil.copy(Path(__file__).parent / "formats" / f"{version}.db", tmp_path)) as store:
        kept = {each: store.dossier(each).readings().values() for each in store.patient_ids()}
        assert {each: sum(len(source.statements) for source in kept[each]) for each in kept} == STATEMENTS
        for reindexed in (False, True):
            if reindexed:
                tally = store.reindex()
                assert (tally.read, tally.failures) == (5, [])
            history = store.history("Penhallow")
            names = {event.name for event in history.chronicle.events}
            assert {"wide local excision", "hypothyroidism"} <= names
            assert "hypertension" not in names, "it was retracted"
            assert "LEFT WLE + SLNB" in history.texts["03_op_note.txt"]
            assert "cut.json" in history.render(history.report()).decode()
            assert [event.name for event in store.history("T9").chronicle.events] == ["gout"]

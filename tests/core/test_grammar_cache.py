from grammars.files import load_yaml


def test_an_edited_file_or_a_damaged_cache_is_read_afresh(tmp_path, monkeypatch):
    monkeypatch.setattr("grammars.cache.user_cache_path", lambda name: tmp_path / name)
    rules = tmp_path / "rules.yaml"
    for word in ("one", "two"):
        rules.write_text(f"word: {word}")
        assert load_yaml(rules) == load_yaml(rules) == {"word": word}
    kept = list((tmp_path / "chronicle").iterdir())
    assert len(kept) == 2
    for each in kept:
        each.write_bytes(each.read_bytes()[:3])
    assert load_yaml(rules) == {"word": "two"}

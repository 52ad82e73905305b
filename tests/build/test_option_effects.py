from tests.facts import write_facts


def test_a_build_says_what_a_new_lexicon_did(cli, synograph, tmp_path):
    facts = write_facts(tmp_path / "a.nt", surface={"Tarmac": 3, "old lawn": 2, "sand": 1})
    first = cli("build", facts, "--all-properties", "--fast")
    lexicon = tmp_path / "synonyms.txt"
    lexicon.write_text("tarmac, asphalt\nlawn, grass\nsofa, couch\nsoft => sand, grass\n")
    second, third = cli("build", "--lexicon", lexicon), cli("build", "--fast")
    assert "gave 3 groups, of which 2 touched a value.\nIt maps 1 term onto" in second.stdout
    assert "the last in --lexicon, so 1 property is mined again" in second.stderr
    assert "mined again" not in first.stderr + third.stderr

import shutil

import pytest

from synograph import Synograph
from tests.advice.llama import SMALLEST, convert, llama_server
from tests.advice.surfaces import grouped


def test_a_tiny_model_answers_through_llama_cpp_and_fails_the_exam(
    synograph, server, facts, tmp_path
):
    if not shutil.which("llama-server"):
        pytest.skip("llama.cpp's llama-server is not on the PATH")
    synograph.build(facts, fast=True, all_properties=True)
    mined = grouped(synograph)
    with (
        llama_server(convert(SMALLEST, tmp_path / "model.gguf")) as url,
        Synograph(server.store, adviser=SMALLEST, adviser_url=url, adviser_tokens=300) as advised,
    ):
        report = advised.build().advice
    assert report.requests == 4 and report.answered > 0 and report.tokens.sent > 2000
    assert report.adviser.standing in ("failed", "unexamined")
    assert grouped(synograph) == mined

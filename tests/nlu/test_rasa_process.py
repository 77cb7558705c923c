import os
import signal
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from nlu import rasa_environment
from nlu.cache import SetupError
from nlu.classifier import MODELS, packed, prepare
from nlu.rasa_process import RasaError, RasaProcess

HELLO = [("hello", {"message": packed(np.zeros(384))})]


@pytest.fixture
def rasa():
    with closing(RasaProcess(MODELS / "english.tar.gz")) as rasa:
        yield rasa


def test_a_worker_that_died_is_restarted(rasa):
    before = rasa.parse(HELLO)
    rasa._child.kill()
    assert rasa.parse(HELLO) == before


def test_a_worker_that_hangs_is_killed_and_replaced(rasa, monkeypatch):
    before = rasa.parse(HELLO)
    hung = rasa._child
    hung.send_signal(signal.SIGSTOP)
    rasa.timeout = 0.2
    command = rasa_environment.command

    def allow_time_to_load(*arguments):
        rasa.timeout = 60
        return command(*arguments)

    monkeypatch.setattr(rasa_environment, "command", allow_time_to_load)
    assert rasa.parse(HELLO) == before
    assert hung.returncode == -signal.SIGKILL


def test_a_worker_that_cannot_load_says_so(tmp_path, capfd):
    with closing(RasaProcess(tmp_path / "missing.tar.gz")) as rasa, pytest.raises(RasaError, match="stopped"):
        rasa.parse(HELLO)
    assert "missing.tar.gz" in capfd.readouterr().err


def test_a_failure_shows_no_members_text_and_the_worker_goes_on(rasa, capfd):
    with pytest.raises(RasaError, match="ValueError") as failure:
        rasa.parse([("/my private words", {"message": packed(np.zeros(3))})])
    assert rasa.parse(HELLO)[0]["text"] == "hello"
    assert "private" not in str(failure.value)
    assert capfd.readouterr() == ("", "")


def test_the_worker_ends_when_its_parent_is_killed():
    # The worker inherits the parent's standard error until it has loaded, so hand it a descriptor that it keeps.
    script = f"""
import functools, os, pathlib, subprocess, sys
from nlu.rasa_process import RasaProcess
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])
rasa = RasaProcess(pathlib.Path({str(MODELS / "english.tar.gz")!r}))
print(rasa.parse({HELLO!r})[0]["text"], flush=True)
os.kill(os.getpid(), 9)
"""
    parent = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=False)
    assert (parent.stdout, parent.returncode) == ("hello\n", -signal.SIGKILL)


def test_the_worker_opens_no_socket_and_imports_none_of_our_libraries():
    interpreter, isolated, flag, start, *arguments = rasa_environment.command("serve", MODELS / "english.tar.gz")
    watch = "import os, sys; sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(3)); "
    check = "; import importlib.util; assert not importlib.util.find_spec('onnxruntime')"
    variables = {**os.environ, "RASA_TELEMETRY_ENABLED": "true", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [interpreter, isolated, flag, watch + start + check, *arguments]
    request = f'[["hello", {{"message": "{HELLO[0][1]["message"]}"}}]]\n'
    worker = subprocess.run(command, input=request, env=variables, capture_output=True, text=True, check=False)
    assert worker.returncode == 0
    assert '"intent_ranking"' in worker.stdout


def test_a_failed_install_says_what_to_do_and_is_not_taken_for_finished(tmp_path, monkeypatch):
    prepare()
    assert rasa_environment.is_prepared()
    monkeypatch.setenv("ASKEDBEFORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
    monkeypatch.setenv("UV_OFFLINE", "1")
    with pytest.raises(SetupError, match="askedbefore setup"):
        prepare()
    assert not rasa_environment.is_prepared()

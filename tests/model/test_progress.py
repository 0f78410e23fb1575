import io
import logging
import sys
from types import SimpleNamespace

from lexcontrast import progress


def test_log_line_gives_the_time_left_at_the_pace_since_resuming(monkeypatch, caplog):
    clock = iter([0, 1, 41])
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    with caplog.at_level(logging.INFO), progress.progress("Training", 1000, "tokens") as advance:
        advance(600)
        advance(100)
    assert caplog.messages == ["Training: 700 of 1,000 tokens, 0:02:00 left"]


def test_work_goes_on_when_the_terminal_is_gone(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if done:
                refused.append(text)
                raise BrokenPipeError
            return len(text)

    done, refused = [], []
    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress.progress("Training", 3, "tokens") as advance:
        for step in range(3):
            done.append(step)
            advance(1)
    assert refused
    assert done == [0, 1, 2]

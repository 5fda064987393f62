import numpy as np

from kakiwake.lab.data.benchmark import TEXTBOOK, written_mistakes


def test_reading_ahead_gives_each_text_above_the_gate_as_if_read_alone(language_model, monkeypatch):
    monkeypatch.setattr("kakiwake.model.detector._TEXTS_A_GROUP", 4)
    detector = language_model.detector
    texts = [mistake.text for mistake in written_mistakes(TEXTBOOK)[:24]]
    # The last is read in two parts.
    texts = [*texts[:10], "".join(texts)]
    glances = detector.glances(texts)
    for gate in (-np.inf, np.median(list(glances.values()))):
        streamed = list(detector.stream(texts, gate))
        assert sorted(text for text, _ in streamed) == sorted(
            t for t in texts if glances[t] >= gate
        )
        for text, scan in streamed:
            (alone,) = detector.read([text])
            assert scan.spans == alone.spans
            assert np.array_equal(scan.alarms, alone.alarms)

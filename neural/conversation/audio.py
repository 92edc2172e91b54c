"""Recordings into text, through Whisper."""

from pathlib import Path
from typing import Any

from chronicle.core.errors import UnreadableError
from neural import models

RATE = 16_000
NOTICE = (
    "The words come from speech recognition, which garbles drug names and does not tell speakers apart. "
    "The check compares the note with those words, not with the sound."
)
_SILENCE = 0.003  # root mean square of the loudest tenth of a second; Whisper hears words in silence


def is_audio(path: Path) -> bool:
    with path.open("rb") as file:
        data = file.read(8)
    marks = (b"RIFF", b"fLaC", b"OggS", b"ID3", b"FORM\0", b"\xff\xfb", b"\xff\xf3", b"\xff\xf2", b"\x1aE\xdf\xa3")
    return data.startswith(marks) or data[4:8] == b"ftyp"


def _samples(path: Path) -> Any:
    import soundfile
    from scipy.signal import resample_poly

    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise UnreadableError("the recording cannot be decoded; save it as WAV, FLAC, Ogg or MP3") from error
    return resample_poly(samples.mean(axis=1), RATE, rate)


def transcribe(path: Path, model: str) -> str:
    models.go_offline()
    samples = _samples(path)
    frames = samples[: len(samples) // (RATE // 10) * (RATE // 10)].reshape(-1, RATE // 10)
    loud = (frames**2).mean(axis=1) ** 0.5 > _SILENCE
    if not loud.any():
        raise UnreadableError("the recording is silent, so there is no note to write")
    # Long pauses go too, leaving a second on each side of any sound.
    speech = frames[[loud[max(0, n - 10) : n + 11].any() for n in range(len(loud))]].ravel()
    folder = models.locate(model)

    from transformers import pipeline

    heard = pipeline("automatic-speech-recognition", model=str(folder))(speech, return_timestamps=True)
    return str(heard["text"]).strip()

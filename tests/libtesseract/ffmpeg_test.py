"""FFmpeg's filter `ocr` on the stand-in. Debian has it in libavfilter-extra."""

import re

from programs import SAMPLE, SAMPLE_TEXT, draw, drawn, need_program, run, same
from stand_in import with_stand_in


def frames(*source, options=""):
    """The words of each frame, and their confidences."""
    need_program("ffmpeg")
    command = ["ffmpeg", *source, "-vf", f"ocr{options},metadata=print", "-f", "null", "-"]
    assert "Tesseract version: 5.5.0" in run(*command, "-v", "debug", env=with_stand_in()).stderr
    log = run(*command, env=with_stand_in()).stderr
    # The filter writes a line for the confidences only if there are words.
    found = re.findall(r"ocr\.text=(?:\n|(.*?)\[Parsed[^]]*\] lavfi\.ocr\.confidence=([\d ]*))",
                       log, re.DOTALL)
    return [(text.split(), list(map(int, numbers.split()))) for text, numbers in found]


def test_a_page_has_a_confidence_for_each_word():
    ((words, confidences),) = frames("-i", SAMPLE)
    same(words, SAMPLE_TEXT.split())
    assert len(confidences) == len(words) and all(70 < each <= 100 for each in confidences)


def test_each_frame_of_a_video_has_its_own_text():
    texts = ["Quay seven", "", "Gate 42 is open"]
    for number, text in enumerate(texts):
        frame = drawn("").resize((640, 120))
        frame.paste(drawn(text))
        frame.save(f"{number}.png")
    run("ffmpeg", "-i", "%d.png", "-pix_fmt", "yuv420p", "-q:v", "3", "video.avi")
    same([words for words, _ in frames("-i", "video.avi")], [text.split() for text in texts])


def test_the_folder_and_the_lists_of_characters_are_taken():
    ((words, _),) = frames("-i", draw("a.png", "27182 kg"),
                           options="=datapath=.:whitelist=0123456789:blacklist=9")
    assert words[0] == "27182" and re.fullmatch("[0-8]*", "".join(words)), words

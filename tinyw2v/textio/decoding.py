"""From bytes to letters. chardet names the encoding, unless the caller does."""

import warnings
from contextlib import suppress

import chardet
from ftfy.badness import badness

from tinyw2v.textio.not_prose import refuse_binary

# Few files are in these encodings, and chardet mistakes common ones for them.
UNLIKELY = ["mac-latin2", "hp-roman8", "shift_jis_2004", "utf-7", "hz"]
# A weak guess at one of these is nearly always right, and at any other often wrong.
COMMON = "utf", "ascii", "cp1252", "iso8859-15", "cp932", "euc_jis", "iso2022_jp"


def decode(raw: bytes, name: str, encoding: str | None) -> str:
    """The text of a file. Only under a named encoding are stray bytes left out."""
    # chardet takes a ½ of cp1252 for the œ of ISO 8859-15. So that encoding is only
    # considered for a file that has what it was made for: œu, or the euro sign.
    needs_latin9 = b"\xbdu" in raw or b"\xa4" in raw
    guess = chardet.detect(
        raw,
        max_bytes=len(raw) or 1,
        exclude_encodings=UNLIKELY if needs_latin9 else [*UNLIKELY, "iso8859-15"],
        prefer_superset=True,
        compat_names=False,
    )
    refuse_binary(raw, guess["mime_type"] or "", name)
    if encoding:
        return _decode_as(raw, name, encoding)
    codec, doubt = guess["encoding"] or "utf-8", ""
    with suppress(UnicodeDecodeError):
        text = raw.decode(codec)
        # badness counts the marks of a wrong encoding, such as the Ã© in cafÃ©.
        if text.isascii() or codec.startswith("utf") or badness(text) <= 2:
            if guess["confidence"] >= (0.05 if codec.startswith(COMMON) else 0.2):
                return text
            words = [word[:20] for word in text.split() if not word.isascii()]
            doubt = (
                f'. The best guess is encoding="{codec}". Use it only if these words '
                f"of the file are spelled right: {words[:8]}"
            )
    raise ValueError(
        f"cannot tell the encoding of {name}: it may be damaged, very short, in two "
        "encodings, or not text at all. Save it again as UTF-8, or name its encoding. "
        f'For UTF-8 with a few damaged bytes, use encoding="utf-8"{doubt}'
    )


def _decode_as(raw: bytes, name: str, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except LookupError:
        raise ValueError(f"there is no encoding named {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
    fault = f"line {line:,} of {name} is not valid {encoding}"
    text = raw.decode(encoding, "replace")
    # Damage spoils a few letters. The wrong encoding spoils most that are not ASCII.
    strays = text.count("\ufffd")
    not_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if strays > max(not_ascii / 20, min(3, len(text) / 1000)):
        raise ValueError(f"{fault}. Try another encoding, or save it again as UTF-8")
    warnings.warn(f"{fault}. Characters left out: {strays:,}", stacklevel=5)
    return text.replace("\ufffd", "")

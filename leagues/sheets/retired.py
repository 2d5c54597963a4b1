"""Values that release 1.0.0 offered from `files`. Only other programs use them."""

import codecs
import re

WESTERN = ("cp1252", "mac_roman", "cp850")
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WORD = re.compile(r"[^\x00-@\[-`{-\x7f’\u2018“”–—…€£°ºª\xa0]+")

"""The names in a list that was pasted from a chat or a spreadsheet.

It can only guess, so an organiser is shown what it found, and can change that, before it is used.
"""

import csv
import re
import unicodedata
from collections import Counter

MAX_LENGTH = 15_000  # characters, which is 200 rows of a spreadsheet with a few columns
MAX_LINES = 1000

# The headings of a column of names, best first, in the languages of the site.
_FULL = "name|full name|your name|nombre completo|nombre y apellidos?|nombre|이름|성명|성함"
_HEADINGS = [
    re.compile(f"({each})s?", re.IGNORECASE)
    for each in (
        _FULL,
        "first ?name|given name|forename",
        "(player|member|participant|attendee|guest)( name)?|nick ?name|user ?name|who",
        "jugador(?:a|e)?|participante|asistente|miembro|socio|apodo|닉네임|참가자|참석자|회원|명단",
    )
]
_SURNAME = re.compile("(last|family) ?name|surname|apellidos?", re.IGNORECASE)

_TIME = r"(?:오[전후] ?)?\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_DATE = r"\d{1,4} ?[-/.년] ?\d{1,2}(?: ?[-/.월] ?\d{1,4})?[.일]?"
_STAMP = rf"(?:{_DATE},? {_TIME}|{_TIME}(?:, {_DATE})?)"
_MESSAGES = [
    re.compile(each, re.IGNORECASE)
    for each in (
        rf"\[{_STAMP}\] (?P<who>[^:]+): ?(?P<said>.*)",  # WhatsApp, copied
        rf"{_STAMP}(?: -|,) (?P<who>[^:]+): ?(?P<said>.*)",  # WhatsApp or KakaoTalk, exported
        rf"\[(?P<who>[^\]]+)\] \[{_TIME}\] ?(?P<said>.*)",  # KakaoTalk, copied
        rf"(?P<who>.+), \[{_STAMP}\](?P<said>)",  # Telegram
        rf"(?P<who>.+) — (?:\w+ ){{0,3}}{_STAMP}(?P<said>)",  # Discord
    )
]
_NUMBER = r"[#(]?\d{1,3}(?:[\ufe0f\u20e3]+|\s?[-–.):]+(?!\d)|[º°번]\.?|(?=\s+[^\d\s]))"
_MARKER = re.compile(rf"(?:{_NUMBER}|\*\s|[-–—+>•·▪◦‣●○☐①-⑳]|\[[ xX]?\])\s*")
_NEXT_NUMBER = re.compile(r"\s\d{1,3}[.)]\s*(?=[^\d\s])")
_COMMAS = re.compile(r"[,;、，；،/|&](?![^(]{0,40}\))|\s(?=@)")
_AND = re.compile(r" (?:and|y|e) ")
_NOT_A_NAME = re.compile(r"\S+@\S+\.\w+|https?://\S+|\+?\d[\d ()-]{6,}\d|\s\+\d\b")
_REMARK = re.compile(r"\s[-–—]\s.*|:\s.*")
# A spreadsheet quotes a cell that holds a line break.
_QUOTED_CELL = re.compile(r'(?<=[\t,;])"[^"]*"|^"[^"]*"(?=[\t,;])', re.MULTILINE)
_ANSWERS = {"yes", "no", "y", "n", "x", "true", "false", "paid", "maybe", "sí", "si", "예", "o"}


def read(text: str) -> list[str]:
    """In order, and with any repeats."""
    text = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), text)
    lines = [line for line in map(_visible, text.splitlines()) if line.strip()]
    lines = _out_of_chat(lines)
    cells = _column(lines)
    if cells is None:
        cells = [name for line in _without_chatter(lines) for name in _split(line)]
    return [name for name in map(_clean, filter(str.strip, cells)) if name]


def _visible(line: str) -> str:
    """Chats wrap names and times in marks of direction. Joiners are part of some names."""
    kept = (c for c in line if c in "\t\u200c\u200d" or unicodedata.category(c) not in ("Cf", "Cc"))
    return re.sub(r"[^\S\t]+", " ", "".join(kept))


def _out_of_chat(lines: list[str]) -> list[str]:
    """Of copied messages, the last list that was posted, or else those who wrote them."""
    messages: list[tuple[str, list[str]]] = []
    for line in lines:
        start = line.strip()[:300]
        if found := next(filter(None, (each.fullmatch(start) for each in _MESSAGES)), None):
            messages.append((found["who"], [line.strip()[found.start("said") :]]))
        elif messages:
            messages[-1][1].append(line)
    if lists := [said for _, said in messages if sum(map(_is_item, said)) > 1]:
        return lists[-1]
    return [f"- {who}" for who in dict.fromkeys(who for who, _ in messages)] or lines


def _is_item(line: str) -> bool:
    return bool(_MARKER.match(line.strip()))


def _without_chatter(lines: list[str]) -> list[str]:
    """A title or a sign-off stands outside the numbers or bullets, or ends in a colon."""
    items = [index for index, line in enumerate(lines) if _is_item(line)]
    if len(items) > 1:
        after = [line for line in lines[items[-1] + 1 :] if not _is_sentence(line)]
        lines = lines[items[0] : items[-1] + 1] + after
    elif lines and ": " in lines[0] and _COMMAS.search(lines[0].partition(": ")[2]):
        lines = [lines[0].partition(": ")[2], *lines[1:]]
    return [line for line in lines if not _clean_ends(line, keep=":").endswith(":")]


def _is_sentence(line: str) -> bool:
    return len(line.split()) > 3 or "!" in line or "?" in line


def _split(line: str) -> list[str]:
    """A numbered line is one person, and whatever follows its comma is a remark."""
    line = line.strip()
    if _is_item(line):
        return [_COMMAS.split(item.replace(" @", " "))[0] for item in _NEXT_NUMBER.split(line)]
    if re.fullmatch(r'"[^"]*"', line):
        return [line.replace(",", " ")]
    *first, last = _COMMAS.split(_REMARK.sub("", line).replace("\t", ","))
    return [*first, *_AND.split(last)] if first else [last]


def _column(lines: list[str]) -> list[str] | None:
    """The names' column, if these are the rows of a spreadsheet."""
    for mark in "\t;|,":
        split = (next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines)
        rows = [
            [cell.strip() for cell in row] for row in split if any(map(_clean, filter(None, row)))
        ]
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        is_table = width > 1 and count > 1
        if (width > 1 or mark == ",") and (found := _under_heading(rows, width)) is not None:
            return found
        if is_table and (found := _likeliest([r for r in rows if len(r) > 1], mark)) is not None:
            return found
    return None


def _under_heading(rows: list[list[str]], width: int) -> list[str] | None:
    for index, row in enumerate(rows[:5]):
        headings = [_clean_ends(cell) for cell in row]
        named = (n for h in _HEADINGS for n, cell in enumerate(headings) if h.fullmatch(cell))
        if len(row) >= width and (column := next(named, None)) is not None:
            if len(row) == 1 and any(len(each) > 1 for each in rows[index + 1 :]):
                return None
            wanted = [column, *(n for n, cell in enumerate(headings) if _SURNAME.fullmatch(cell))]
            below = ([each[n] for n in wanted if n < len(each)] for each in rows[index + 1 :])
            return [" ".join(cells).replace(",", " ") for cells in below]
    return None


def _likeliest(rows: list[list[str]], mark: str) -> list[str] | None:
    """With no heading, it is the first column of words that mostly differ."""
    columns = [[row[n] for row in rows if n < len(row)] for n in range(max(map(len, rows)))]
    wordy = [cells for cells in columns if 2 * len(set(filter(_is_wordy, cells))) > len(cells)]
    if mark == "," and len(wordy) == len(columns):
        return None  # These are lines with several names on each.
    return [cell.replace(",", " ") for cell in wordy[0]] if wordy else None


def _is_wordy(cell: str) -> bool:
    name = _clean(cell)
    return bool(name) and name.lower() not in _ANSWERS and not re.match(_STAMP, cell)


def _clean(cell: str) -> str:
    cell = _NOT_A_NAME.sub(" ", cell[:200]).strip()
    for _ in range(2):  # A bullet may be followed by a box to tick.
        cell = cell[found.end() :] if (found := _MARKER.match(cell)) else cell
    cell = _REMARK.sub("", cell)
    cell = "".join(" " if _is_picture(c) else c for c in cell)
    name = " ".join(_clean_ends(re.sub(r"\(\s*\)|(?<!\w)\u200d", " ", cell)).split())
    return name if any(map(str.isalpha, name)) else ""


def _is_picture(character: str) -> bool:
    """Emoji that are newer than Python are unassigned (Cn)."""
    is_style = character in "\ufe0e\ufe0f"
    return is_style or unicodedata.category(character) in ("So", "Sk", "Me", "Cn", "Co", "Cs")


def _clean_ends(text: str, keep: str = "") -> str:
    """Without the quotes, stars and stops round it. An initial keeps its stop."""
    keep += "()" if "(" in text and ")" in text else ""
    keep += "." if re.search(r"\b\w\.\s*$|\b[JS]r\.\s*$", text) else ""
    loose = {c for c in text if unicodedata.category(c)[0] not in "LMN" and c not in keep}
    return text.strip("".join(loose))

"""A pad's lines, as its page writes them."""

import json

VOID, TIME, END = ({"type": each} for each in ("void", "time", "end"))


def won(seat, *hands):
    """The hands are in the order of the seats, with "" for any that is not written."""
    faces = [[int(face) if face.isdigit() else face for face in hand.split()] for hand in hands]
    return {"type": "won", "seat": seat, "hands": faces}


def army(seat, cards):
    return won(seat, *[""] * seat, cards)


def left(seat):
    return {"type": "left", "seat": seat}


def texts(lines):
    return [json.dumps(line) for line in lines]

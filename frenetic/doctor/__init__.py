"""`frenetic doctor`'s checks. Each yields its findings, and changes nothing."""

from enum import StrEnum
from typing import NamedTuple

from frenetic.logs.scrubbing import scrub


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, but the site works
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str
    remedy: str = ""


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def note(subject: str, text: str, remedy: str = "") -> Finding:
    return Finding(Verdict.NOTE, subject, text, remedy)


def fault(subject: str, text: str, remedy: str) -> Finding:
    return Finding(Verdict.FAULT, subject, text, remedy)


def why(error: BaseException) -> str:
    return scrub(str(error).strip().partition("\n")[0] or type(error).__name__)

"""A message as each service takes it. Only its link is live: all its words stay plain text."""

import html
import re
from collections.abc import Iterable

_SUPPRESS_EMBEDS = 1 << 2
# A messenger finds mentions, channels and links in bare text by these, so a break follows each.
_LIVE = re.compile(r"[@#](?=\S)|:(?=/)|\.(?=[^\W\d_])")
_DISCORDS_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|:(?=\S)")


def inert(lines: Iterable[str]) -> str:
    """Each stays one line, and nothing in it becomes a mention or a link, in any messenger."""
    return _LIVE.sub("\\g<0>\u200b", "\n".join(" ".join(line.split()) for line in lines))


def for_discord(lines: Iterable[str], link: str) -> dict[str, object]:
    """Headings and lists need no escape, since no line begins with a name or a title."""
    text = _DISCORDS_MARKUP.sub(r"\\\g<0>", inert(lines))
    return {
        "content": f"{text}\n{link}".strip(),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def for_slack(lines: Iterable[str], link: str) -> dict[str, object]:
    """Slack shows the blocks. `text` is for its notifications, and for hosts that copy it."""
    text, link = html.escape(inert(lines), quote=False), html.escape(link, quote=False)
    parts: list[dict[str, object]] = [{"type": "plain_text", "text": text, "emoji": False}]
    if link:
        parts.append({"type": "mrkdwn", "text": f"<{link}>", "verbatim": True})
    return {
        "text": f"{text}\n{link}".strip(),
        "blocks": [{"type": "section", "text": part} for part in parts],
        "parse": "none",
        **dict.fromkeys(["mrkdwn", "link_names", "unfurl_links", "unfurl_media"], False),
    }

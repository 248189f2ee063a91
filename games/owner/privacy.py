"""The usual privacy text, in Markdown. Each item names the models that it accounts for."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.guests.endings import IDLE, REPORTABLE
from games.notifications import in_site
from games.people import chat
from games.solo import rush


class Held(NamedTuple):
    models: tuple[str, ...]
    text: StrOrPromise


HELD = (
    Held(
        (
            *("accounts.User", "accounts.User_groups", "accounts.User_user_permissions"),
            *("account.EmailAddress", "account.EmailConfirmation"),
        ),
        _(
            "**Your account:** your name, avatar and settings, when you joined and were last here, "
            "a hash of your password, and an email address if you give one. Other players see "
            "your name, avatar, month of joining and whether you are online. Only administrators "
            "see your address. It is kept until you delete it. A guest’s account is deleted after "
            "{guest_days} days away, or {gone_days} days after logging out unless it is blocked or "
            "under a sanction."
        ),
    ),
    Held(
        (
            *("games.Match", "games.Seat", "games.MatchEvent", "games.Admission", "games.Holiday"),
            *("games.Rating", "games.RatingChange", "games.Tally", "games.Share"),
        ),
        _(
            "**Your matches:** every move and its time, your reaction times, results, ratings, "
            "invitations and holidays. Registered players can see your ratings and public matches. "
            "A private match is for its players and those invited. Moderators can see any match as "
            "a spectator would. Unless a table allowed no spectators, any of its players can share "
            "its standings and replay with anyone. Matches are kept for good, but show “Former "
            "player” in your place once your account is deleted."
        ),
    ),
    Held(
        ("games.DailyTry", "games.Rush", "games.Battle", "games.SavedHouse"),
        _(
            "**Your play alone,** and your saved house rules: friends see your daily scores, which "
            "also join the day’s chart without your name. Your profile shows your streak, best "
            "rush and stars. The rush’s weekly board shows your name and score to players and "
            "guests. A rush is kept for {rush_days} days unless it is your best, and the rest "
            "until your account is deleted."
        ),
    ),
    Held(
        (
            *("games.Series", "games.Tournament", "games.Entry", "games.Placing"),
            *("games.RealTable", "games.BigScreen"),
        ),
        _(
            "**Tournaments and big screens:** anyone with the link to one sees the names, places "
            "and points in it. Results are kept for good, without your name once your account is "
            "deleted. A host can revoke a big screen’s link."
        ),
    ),
    Held(
        ("games.Club", "games.Member", "games.Champion", "games.Takeover"),
        _(
            "**Your clubs:** anyone can see an open club’s members and seasons, and only its "
            "members can see a private one’s. Members see who is online. Organisers also see your "
            "requests, and moderators can see any club. A club may post the names of winners and "
            "hosts to its own chat, where they stay, and may show a podium to anyone with a link. "
            "Seasons are kept for good, without your name once your account is "
            "deleted. A club that you own then passes to another member, and keeps its name."
        ),
    ),
    Held(
        (),
        _(
            "**A name that an organiser types in** for someone with no account is shown and kept "
            "with their results. If it is yours, an organiser or a moderator can erase it."
        ),
    ),
    Held(
        ("games.Correction",),
        _(
            "**Results that you correct** as an organiser: anyone who can see the tournament or "
            "the match sees your name and your reason, until your account is deleted. The "
            "moderators’ records keep both for good."
        ),
    ),
    Held(
        ("games.ChatMessage",),
        _(
            "**Your chat:** those at the table can read it, and so can moderators. It is deleted "
            "after {chat_days} days, or with your account, apart from the copies below."
        ),
    ),
    Held(
        ("games.Report", "games.AuditEntry", "admin.LogEntry"),
        _(
            "**Reports, appeals and moderators’ records:** a report keeps the names of both "
            "players, and a copy of the chat around it and of the reported player’s recent "
            "messages and titles. That can include your words, even if you had no part in it. What "
            "staff do is logged, with names and any hidden message. Only staff can read these. "
            "They are kept for good, even after the chat or your account is deleted."
        ),
    ),
    Held(
        ("accounts.Sanction", "games.Notice"),
        _(
            "**Warnings, mutes and bans,** with their reasons: you and the moderators can read "
            "them. Your own copies go with your account."
        ),
    ),
    Held(
        ("accounts.Friendship", "accounts.Block"),
        _(
            "**Your friends and blocks:** a friendship is known to the two of you, and a block is "
            "shown only to you. They are kept until you remove them."
        ),
    ),
    Held(
        (
            *("games.Notification", "games.NotificationPreferences"),
            *("games.Delivery", "games.PushSubscription"),
        ),
        _(
            "**Your notifications,** and what you want sent: only you see them. Each is kept for "
            "{news_days} days, or while a match waits for you. Mail passes through the site’s mail "
            "provider. If you turn on push, your browser’s address for it is kept until you log "
            "out, and messages pass, encrypted, through its maker’s service."
        ),
    ),
    Held(
        ("sessions.Session", "games.Presence", "games.Token", "mfa.Authenticator"),
        _(
            "**Your logins:** each device’s session until it has gone unused for {login_days} "
            "days, the lag of an open table, and any API tokens or two-factor keys until you "
            "remove them. No other player or moderator sees them, though a table is shown who is "
            "away."
        ),
    ),
)

_BACKUPS = _(
    "The site itself keeps backups from the last {days} days and {months} months in which it ran. "
    "Administrators can download them, and may keep their copies for longer."
)


def text() -> str:
    days = {"guest_days": IDLE.days, "chat_days": chat.KEPT.days, "news_days": in_site.KEPT.days}
    days["rush_days"] = rush.KEPT.days
    days["login_days"] = settings.SESSION_COOKIE_AGE // 86400
    days["gone_days"] = REPORTABLE.days
    held = "\n".join(f"- {str(each.text).format(**days)}" for each in HELD)
    backups = {"days": settings.BACKUP_DAYS, "months": settings.BACKUP_MONTHS}
    parts = (
        gettext("## What is stored, for how long, and who can read it"),
        held,
        gettext(
            "Whoever runs the server can read all of its database. Their backups may keep "
            "something after it has been deleted here."
        ),
        *([_BACKUPS.format(**backups)] if settings.BACKUPS else []),
        gettext("## Cookies and addresses"),
        gettext(
            "Cookies keep you logged in, keep a guest for their browser, protect forms, carry a "
            "message to the next page, and remember your language and a closed announcement. One "
            "lasts a year, and lists the accounts used on this device: it keeps a stranger’s wrong "
            "passwords from locking you out, and holds a guest to those accounts’ blocks and "
            "sanctions. If you delete an account that has any, another keeps guests off this "
            "device for a month. Your browser also keeps a few table settings. There are no "
            "adverts or trackers, and nothing is loaded from other sites."
        ),
        gettext(
            "A score pad is kept in your browser too, with its names. Its games are sent here to "
            "be added up, without the names, and only a result that you send in to a tournament "
            "is stored."
        ),
        gettext(
            "Your network address is counted for up to an hour, to limit abuse. It is not stored "
            "with your account, but the server’s logs may hold it."
        ),
        gettext("## What you can do"),
        gettext(
            "In your settings you can [download your data](/accounts/data/) and "
            "[delete your account](/accounts/delete/), at any time."
        ),
    )
    return "\n\n".join(parts)

"""Each refusal, as a player reads it."""

from enum import StrEnum

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Refusal
from games.matches.refusals import ClubRefusal, RoomRefusal, TournamentRefusal
from games.models import club, season
from games.people import blocking, friends
from games.people.chat import ChatRefusal
from games.people.refusals import PeopleRefusal
from games.referee import OrderRefusal

REASONS: dict[StrEnum, StrOrPromise] = {
    Refusal.NOT_STARTED: _("The match has not started yet."),
    Refusal.ALREADY_STARTED: _("The match has already started."),
    Refusal.MATCH_OVER: _("The match is over."),
    Refusal.NO_SUCH_SEAT: _("There is no such seat."),
    Refusal.BETWEEN_GAMES: _("Wait for the next game to be dealt."),
    Refusal.GAME_IN_PLAY: _("The game is already under way."),
    Refusal.NOT_YOUR_TURN: _("It is not your turn."),
    Refusal.DRAW_FIRST: _("Draw a card first."),
    Refusal.ALREADY_DRAWN: _("You have already drawn."),
    Refusal.SWAP_PENDING: _("First pick a card to give in the swap."),
    Refusal.NO_SWAP: _("Nobody is swapping a card with you."),
    Refusal.WINDOW_OPEN: _("Wait: the others may still claim the discard."),
    Refusal.WINDOW_CLOSED: _("The time for answers is over."),
    Refusal.NOTHING_TO_CLAIM: _("There is no card to claim."),
    Refusal.OWN_DISCARD: _("That is your own discard."),
    Refusal.CARD_NOT_HELD: _("You do not hold that card."),
    Refusal.JUST_CLAIMED: _("You cannot discard the card you have just claimed."),
    Refusal.NOT_AN_ATTACK: _("That is not an attack card."),
    Refusal.BAD_VICTIM: _("Pick a rival to attack."),
    Refusal.BAD_GIFT: _("Only a card swap takes a card to give, and it must come from your hand."),
    Refusal.NO_ARMY: _("That is not a winning hand yet."),
    Refusal.ALREADY_READY: _("You are already ready."),
    Refusal.RESIGNED: _("You have resigned from this match."),
    Refusal.NOT_AWAY: _("You already have your seat."),
    Refusal.MUST_DRAW: _("No hogging: draw before you claim again."),
    Refusal.NOT_TIMED: _("This match has no time left to call."),
    OrderRefusal.MALFORMED: _("That message was not a move."),
    OrderRefusal.TOO_LARGE: _("That message was too large."),
    OrderRefusal.TOO_FAST: _("Too many presses. Slow down a little."),
    OrderRefusal.NOT_SEATED: _("You have no seat at this table."),
    OrderRefusal.STALE: _("The table has moved on."),
    OrderRefusal.STAND_IN: _("A bot is playing for you. Take your seat back first."),
    OrderRefusal.TOO_LATE: _("Too late: that card has gone."),
    OrderRefusal.BAD_TOKEN: _("That claim was not for this card."),
    OrderRefusal.FALSE_START: _("False start! Wait a second."),
    OrderRefusal.LOCKED_OUT: _("Still locked out after your false start."),
    OrderRefusal.ALREADY_ANSWERED: _("You have already answered."),
    OrderRefusal.CLOCKS_STOPPED: _("The clocks are stopped."),
    OrderRefusal.REMOVED_FROM_SEAT: _("You were removed from the tournament."),
    OrderRefusal.TRY_AGAIN: _("The server could not take that move. Try again."),
    RoomRefusal.TABLE_GONE: _("That table has closed."),
    RoomRefusal.TABLE_STARTED: _("That table has already started."),
    RoomRefusal.TABLE_FULL: _("That table is full."),
    RoomRefusal.NOT_HOST: _("Only the host can do that."),
    RoomRefusal.TOO_FEW_PLAYERS: _(
        "It takes at least two to play. Add a bot, or wait for a friend."
    ),
    RoomRefusal.TOO_MANY_SEATS: _("You are at too many tables. Finish or leave one first."),
    RoomRefusal.TOO_MANY_TABLES: _("You have too many tables waiting. Start or leave one first."),
    RoomRefusal.TOO_MANY_HOUSES: _("You have saved ten sets. Forget one, or reuse its name."),
    RoomRefusal.STAGE_LOCKED: _("Win the stage before it first."),
    RoomRefusal.TOO_FEW_SEATS: _("More players than that are already seated."),
    RoomRefusal.DECK_TOO_SMALL: _("This deck has too few cards for that many seats."),
    OrderRefusal.NOT_SEALED: _("Standing orders are for tables with sealed claims."),
    OrderRefusal.HAND_CHANGED: _("Your hand has just changed. Check your orders, and save again."),
    OrderRefusal.TOO_MANY_VOTES: _("You have asked for that often enough in this game."),
    OrderRefusal.BAD_PACE: _("That change of pace is not on offer."),
    RoomRefusal.NO_HOLIDAY_LEFT: _("You have used all of this year’s holiday."),
    RoomRefusal.NO_PROGRAMS: _("A bot account can sit only at casual tables that allow it."),
    RoomRefusal.PROGRAM_SEATED: _("A bot account is at this table, so it must allow them."),
    RoomRefusal.NO_SPECTATORS: _("This table allowed no spectators, so it cannot be shared."),
    RoomRefusal.NO_GUESTS: _("That is for registered players, and not for guests."),
    RoomRefusal.GUEST_SEATED: _(
        "A guest is at this table, so it must stay live, casual and open to guests."
    ),
    RoomRefusal.DEVICE_BARRED: _(
        "Because of an account that was used on it, this device cannot play as a guest."
    ),
    RoomRefusal.TOO_OFTEN: _("You have done that a lot. Try again in a few minutes."),
    RoomRefusal.NO_SUCH_PLAYER: _("No player has that name."),
    RoomRefusal.ALREADY_SEATED: _("That player is already at this table."),
    RoomRefusal.CANNOT_INVITE: _("That player cannot be invited to this table."),
    RoomRefusal.NOT_AGREED: _("Someone has yet to agree to the table’s terms."),
    RoomRefusal.PLAYER_AWAY: _("Someone is away, and a rated match needs everyone here."),
    RoomRefusal.TERMS_CHANGED: _("The terms have just changed. Look again."),
    RoomRefusal.NOT_OVER: _("The match is not over yet."),
    TournamentRefusal.TOURNAMENT_OVER: _("The tournament is over."),
    TournamentRefusal.TOURNAMENT_FULL: _("The tournament is full."),
    TournamentRefusal.TOO_MANY_TOURNAMENTS: _("You already have ten tournaments to finish."),
    TournamentRefusal.TOO_MANY_HELPERS: _("A tournament has at most ten helpers."),
    TournamentRefusal.TOO_FEW_PRESENT: _("Too few players have checked in."),
    TournamentRefusal.ALREADY_BEGUN: _("It has already begun, so it can no longer be edited."),
    TournamentRefusal.NOT_AT_TABLE: _("Only its players and the organisers can send this in."),
    TournamentRefusal.RESULT_IS_IN: _("Another result is in already. You can correct it."),
    TournamentRefusal.RESULT_RULED: _("This result is settled. Speak to the organiser."),
    TournamentRefusal.RESULTS_OWED: _("Every real table’s result must be in first."),
    TournamentRefusal.TOO_LATE_TO_MEND: _("This can no longer be changed."),
    TournamentRefusal.ROUND_WAS_PLAYED: _("A table has finished this round, so it stays."),
    TournamentRefusal.CANNOT_ADD: _("They cannot be checked in."),
    TournamentRefusal.TOO_MANY_NAMES: _("The club has no room for more names."),
    TournamentRefusal.NOT_BEGUN: _("It has yet to begin. Edit the tournament instead."),
    TournamentRefusal.CHANGED_MEANWHILE: _("Someone has just changed this. Look again."),
    TournamentRefusal.TOO_MANY_ROUNDS: _("A tournament has at most twelve rounds."),
    TournamentRefusal.ROUND_DEALT: _("It is too late, as that round has already been dealt."),
    TournamentRefusal.NO_RESULT_YET: _("The match is not over yet."),
    TournamentRefusal.MATCH_STOPPED: _(
        "A moderator stopped this match, so it has no result to correct."
    ),
    TournamentRefusal.HARDLY_PLAYED: _(
        "This match was hardly played, so nobody can be given a place."
    ),
    TournamentRefusal.DID_NOT_PLAY: _(
        "Someone who did not play, or was removed, cannot be given a place."
    ),
    TournamentRefusal.NOBODY_PLACED: _("Give at least one player a place."),
    TournamentRefusal.NOTHING_CORRECTED: _("Those are the places already."),
    TournamentRefusal.TOO_MANY_CORRECTIONS: _("This tournament can take no more corrections."),
    TournamentRefusal.NO_SUCH_WEEK: _("That week can no longer be changed."),
    TournamentRefusal.NOT_ENTERED: _("Only those who have entered can chat."),
    TournamentRefusal.NO_ROUND_LEFT: _("It is too late to play, as no round is left for you."),
    TournamentRefusal.EXPELLED: _(
        "A moderator removed them, so only a moderator can let them back."
    ),
    TournamentRefusal.CANNOT_HAND_OVER: _(
        "Only a guest can be moved, up to ten times, and not while removed, suspended or banned."
    ),
    TournamentRefusal.HANDED_OVER: _(
        "An organiser moved you here. Until that tournament ends, ask them to move you again."
    ),
    TournamentRefusal.OWN_PLACE: _(
        "This phone’s own player has played in the tournament, or was removed. Use another phone."
    ),
    TournamentRefusal.REMOVED: _("You were removed from the tournament."),
    ClubRefusal.CLUB_CLOSED: _("This club has closed."),
    ClubRefusal.CLUB_FULL: format_lazy(
        _("A club can have up to {limit} members, and this one is full."), limit=club.MAX_MEMBERS
    ),
    ClubRefusal.SEASONS_OVERLAP: _("Another of the club’s seasons has some of those days."),
    ClubRefusal.TOO_MANY_SEASONS: format_lazy(
        _("A club can have up to {limit} seasons."), limit=season.MAX_SEASONS
    ),
    ClubRefusal.WRONG_CODE: _("That is not this club’s code. Ask an organiser for the latest one."),
    ClubRefusal.REMOVED_FROM_CLUB: _(
        "You were removed from this club. Only an organiser can let you back."
    ),
    ClubRefusal.TOO_MANY_ASKING: _(
        "Too many people are waiting for this club’s answer. Try again later."
    ),
    ClubRefusal.TOO_MANY_CLUBS: format_lazy(
        _("You can be in up to {limit} clubs. Leave one first."), limit=club.MAX_CLUBS_JOINED
    ),
    ClubRefusal.TOO_MANY_OWNED: format_lazy(
        _("One player can own up to {limit} clubs."), limit=club.MAX_CLUBS_OWNED
    ),
    ClubRefusal.TOO_MANY_ORGANISERS: format_lazy(
        _("A club can have up to {limit} organisers."), limit=club.MAX_ORGANISERS
    ),
    ClubRefusal.MEMBERS_ONLY: _("That is only for the club’s members."),
    ClubRefusal.STRANGER_SEATED: _("Someone at the table is not a member of the club."),
    ClubRefusal.PLACE_HELD: _("You are already in, by name or on another phone. Ask an organiser."),
    ClubRefusal.RECORD_GONE: _("That record is no longer available."),
    ClubRefusal.RECORD_IN_PLAY: _(
        "That guest is playing in a night. Wait until it ends, or move them to another phone."
    ),
    ClubRefusal.NAME_NOT_FREE: _("That name is taken, or cannot be used. Choose another."),
    ClubRefusal.OWNER_STAYS: _("Hand the club on, or close it, before you leave."),
    ClubRefusal.NOT_YOURS_TO_DO: _("Your role in the club does not allow that."),
    ClubRefusal.CANNOT_HOLD_ROLE: _(
        "Only a member with an account in good standing can run a club."
    ),
    ClubRefusal.CANNOT_OWN_CLUB: _(
        "A guest, a program or a player under a sanction cannot make a club."
    ),
    ChatRefusal.MUTED: _("A moderator has muted you."),
    ChatRefusal.PHRASES_ONLY: _("At this table, guests chat by the quick phrases."),
    ChatRefusal.CHAT_CLOSED: _("This table’s chat has closed."),
    ChatRefusal.NOTHING_SAID: _("Type a message first."),
    ChatRefusal.TOO_LONG: _("That message is too long."),
    ChatRefusal.TOO_CHATTY: _("Too many messages. Wait a few seconds."),
    PeopleRefusal.YOURSELF: _("That is you!"),
    PeopleRefusal.GUEST: _("A guest cannot have friends until they register."),
    PeopleRefusal.OUT_OF_REACH: _("That player is not available."),
    PeopleRefusal.YOU_BLOCKED_THEM: _("You have blocked that player. Unblock them first."),
    PeopleRefusal.REQUEST_GONE: _("That request is no longer open."),
    PeopleRefusal.TOO_MANY_REQUESTS: format_lazy(
        _("You already have {limit} requests waiting for an answer. Cancel one first."),
        limit=friends.MAX_REQUESTS,
    ),
    PeopleRefusal.TOO_MANY_FRIENDS: format_lazy(
        _("You can have up to {limit} friends. Remove one first."), limit=friends.MAX_FRIENDS
    ),
    PeopleRefusal.THEIR_LIST_IS_FULL: _("That player has no room for more friends."),
    PeopleRefusal.TOO_MANY_BLOCKS: format_lazy(
        _("You can block up to {limit} players. Unblock one first."), limit=blocking.MAX_BLOCKS
    ),
    PeopleRefusal.ASKING_TOO_OFTEN: _("You have sent a lot of friend requests. Try again later."),
    PeopleRefusal.LAST_SUPERUSER: _(
        "You are this site’s only administrator. Make someone else a superuser first."
    ),
}


def reason(code: StrEnum) -> str:
    return str(REASONS[code])

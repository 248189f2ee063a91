"""The one line that says what is going on, and what to do."""

from collections.abc import Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.engine import Ending, Stage, View
from games.engine import commands as c
from games.engine.state import AS_IT_STANDS
from games.pages.stencils import fill, translated
from games.referee import Scene
from games.wording.cards import chip_in
from games.wording.log import player

from .controls import in_control
from .endings import champions
from .hints import worth


def status(
    language: str, scene: Scene, moves: tuple[c.Move, ...], names: Sequence[str]
) -> SafeString:
    view = scene.view
    if view.stage is Stage.OVER:
        return fill("table/status.html", language, {}, text=outcome(view, names))
    text = translated(language, _sentence(scene, moves)).format(
        player="" if view.awaited is None else player(names[view.awaited]),
        card=chip_in(language, view.offer.card) if view.offer else "",
    )
    return fill("table/status.html", language, {}, text=SafeString(text))  # those are safe already


def outcome(view: View, names: Sequence[str]) -> SafeString:
    winners = champions(view)
    if view.ending is Ending.ABORTED:
        text = _("The match was stopped.")
    elif not winners and view.ending in AS_IT_STANDS:
        text = _("The match ends with no winner.")
    elif not winners:
        text = _("The match was abandoned.")
    elif winners == [view.seat]:
        text = _("You win the match!")
    else:
        text = _("{players} wins the match!") if len(winners) == 1 else _("A tie: {players}.")
    players = format_html_join(", ", "{}", ((player(names[seat]),) for seat in winners))
    return format_html(gettext(text), players=players)


def _sentence(scene: Scene, moves: tuple[c.Move, ...]) -> str:
    view = scene.view
    if view.seat in scene.removed:
        return _("You were removed.")
    if scene.is_stopped:
        return _("The clocks are stopped.")
    if view.paused:
        return _("Paused until someone comes back.")
    if view.seat is not None and not in_control(view):
        resigned = view.players[view.seat].resigned
        return _("You have resigned.") if resigned else _("A bot is playing for you.")
    if view.stage is Stage.INTERMISSION:
        return _("The next game starts soon.")
    if view.window_open:
        return _window_sentence(scene)
    if view.awaited != view.seat and view.awaited in scene.on_holiday:
        return _("{player} is on holiday.")
    if view.awaited != view.seat:
        return (
            _("{player} is picking a card.") if view.swapper is not None else _("{player}’s turn.")
        )
    if view.stage is Stage.SWAPPING:
        return _("Swap! Pick a card to give.")
    if view.stage is Stage.DRAWING:
        return (
            _("Your turn: draw or claim.") if c.Claim() in moves else _("Your turn: draw a card.")
        )
    if c.Declare() in moves:
        return _("You have an army. Declare it!")
    if any(isinstance(move, c.Attack) for move in moves):
        return _("Pick a discard or an attack.")
    return _("Pick a card to discard.")


def _window_sentence(scene: Scene) -> str:
    match scene.answer:
        case "claim":
            return _("Your claim is in…")
        case "pass" if scene.turn_hours:
            return _("Waiting for the others…")
        case "pass":
            return _("You passed.")
        case "draw":
            return _("You draw if nobody claims…")
        case None if scene.token and scene.view.must_draw and not worth(scene.view):
            return _("No hogging: draw before you claim again.")
        case None if scene.token:
            return _("Want {card}?")
        case None:
            return _("{card} is up for grabs.")

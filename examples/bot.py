"""Collects five of a kind. Usage: FRENETIC_TOKEN=fv_... python bot.py SITE [TABLE_ID]"""

import json
import os
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import websockets.sync.client

SITE = sys.argv[1].rstrip("/") if sys.argv[1:] else sys.exit(__doc__)
AUTH = {"Authorization": "Bearer " + os.environ.get("FRENETIC_TOKEN", "")}


def post(path: str, **body: object) -> dict:
    headers = AUTH | {"Content-Type": "application/json"}
    with urlopen(Request(f"{SITE}/api/v1/{path}", json.dumps(body).encode(), headers)) as reply:
        return json.load(reply)


def merit(move: dict, view: dict) -> float:
    held = [card[1:] for card in view["hand"]].count  # "E7" is the Elf 7
    if move["type"] == "declare" or move.get("declare"):
        return 100
    if move["type"] == "claim":
        most = max(held(card[1:]) for card in view["hand"])
        return 1 if held(view["offer"]["card"][1:]) == most > 1 else -1
    if "card" in move:  # a discard, an attack or a gift: part with the least useful card
        return -50 if move["card"] == "POTION" else -held(move["card"][1:])
    return {"resign": -100, "return": 50, "draw": 0.5}.get(move["type"], 0)


try:
    table = "".join(sys.argv[2:3]) or post("tables", preset="single", visibility="private")["id"]
    for step in ["join"] if sys.argv[2:] else ["bots", "start"]:
        post(f"tables/{table}/{step}")
    print(f"Playing at {SITE}/tables/{table}/", flush=True)
    address = f"ws{SITE.removeprefix('http')}/ws/v1/tables/{table}/"
    with websockets.sync.client.connect(address, additional_headers=AUTH) as ws:
        for frame in map(json.loads, ws):
            if "ping" in frame:
                ws.send(json.dumps({"pong": frame["ping"]}))
            elif "refused" in frame:
                print("Refused:", frame["text"])
            elif view := frame.get("view"):
                if view["ending"]:
                    print("The match is over:", view["standings"])
                    break
                move = max(view["legal_moves"], key=lambda move: merit(move, view), default={})
                if view["waits_for_me"] or move.get("type") in ("ready", "return"):
                    time.sleep(0.15 if move["type"] == "claim" else 0)  # sooner is a false start
                    order = {"id": os.urandom(8).hex(), "step": view["step"], "move": move}
                    ws.send(json.dumps(order | {"token": view["token"]}))
except HTTPError as refusal:
    is_json = refusal.headers.get_content_type() == "application/json"
    sys.exit(f"Refused: {json.load(refusal)['text'] if is_json else refusal}")
except (OSError, websockets.WebSocketException) as error:
    sys.exit(f"The connection failed: {error}")

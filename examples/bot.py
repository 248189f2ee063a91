"""Collects five of a kind. Usage: FRENETIC_TOKEN=fv_... python bot.py SITE [TABLE_ID]"""

import json
import os
import sys
import time
from collections import Counter
from urllib.request import Request, urlopen
from uuid import uuid4

from websockets.sync.client import connect

SITE = sys.argv[1].rstrip("/")
AUTH = {"Authorization": "Bearer " + os.environ["FRENETIC_TOKEN"]}


def post(path: str, **body: object) -> dict:
    headers = AUTH | {"Content-Type": "application/json"}
    with urlopen(Request(f"{SITE}/api/v1/{path}", json.dumps(body).encode(), headers)) as reply:
        return json.load(reply)


def merit(move: dict, view: dict) -> float:
    held = Counter(card[1:] for card in view["hand"])  # "E7" is the Elf 7
    if move["type"] == "declare" or move.get("declare"):
        return 100
    if move["type"] == "claim":
        return 1 if held[view["offer"]["card"][1:]] == max(held.values()) > 1 else -1
    if "card" in move:  # a discard, an attack or a gift: part with the least useful card
        return -50 if move["card"] == "POTION" else -held[move["card"][1:]]
    return {"resign": -100, "return": 50, "draw": 0.5}.get(move["type"], 0)


if len(sys.argv) > 2:
    table = post(f"tables/{sys.argv[2]}/join")["id"]
else:
    table = post("tables", preset="single", visibility="private")["id"]
    post(f"tables/{table}/bots")
    post(f"tables/{table}/start")
print(f"Playing at {SITE}/tables/{table}/", flush=True)

with connect(f"ws{SITE.removeprefix('http')}/ws/v1/tables/{table}/", additional_headers=AUTH) as ws:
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
                order = {"id": uuid4().hex, "step": view["step"], "token": view["token"]}
                ws.send(json.dumps(order | {"move": move}))

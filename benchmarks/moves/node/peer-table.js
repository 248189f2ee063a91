// A boardgame.io match. It speaks Socket.IO's framing itself, so that both systems are timed
// through the same socket library.
const { SEATS, Table } = require("./table");

const GAME = "cards";
const EVENT = `42/${GAME},`;
const event = (...words) => EVENT + JSON.stringify(words);

class PeerTable extends Table {
  async open({ address }) {
    const post = async (path, body) => {
      const headers = { "Content-Type": "application/json" };
      const request = { method: "POST", headers, body: JSON.stringify(body) };
      const response = await fetch(`http://${address}/games/${GAME}/${path}`, request);
      if (!response.ok) throw new Error(`The lobby answered ${response.status}.`);
      return response.json();
    };
    this.id = (await post("create", { numPlayers: SEATS.length })).matchID;
    this.credentials = [];
    for (const seat of SEATS) {
      const who = { playerID: `${seat}`, playerName: `player${seat}` };
      this.credentials.push((await post(`${this.id}/join`, who)).playerCredentials);
    }
    const url = `ws://${address}/socket.io/?EIO=4&transport=websocket`;
    for (const seat of SEATS) this.connect(url, {}, (...heard) => this.read(seat, ...heard));
    await this.until(() => this.players.every((player) => player.state));
  }

  read(seat, player, frame) {
    const text = frame.toString();
    if (text.startsWith(EVENT)) {
      const [name, , data] = JSON.parse(text.slice(EVENT.length));
      if (name === "matchData") return;
      player.state = name === "sync" ? data.state : data;
      if (player.state._stateID !== player.step + 1) throw new Error("A move was refused.");
      player.step += 1;
    } else if (text === "2") player.socket.send("3");
    else if (text.startsWith("0")) player.socket.send(`40/${GAME},`);
    else if (text.startsWith("40")) {
      player.socket.send(event("sync", this.id, `${seat}`, this.credentials[seat], SEATS.length));
    } else throw new Error(`Unexpected frame: ${text}`);
  }

  nextMove() {
    const playerID = this.players[0].state.ctx.currentPlayer;
    const player = this.players[playerID];
    const { hand } = player.state.G;
    const [kind, ...args] = hand.length > 5 ? ["discard", this.choose(hand)] : ["draw"];
    const payload = { type: kind, args, playerID, credentials: this.credentials[playerID] };
    const text = event("update", { type: "MAKE_MOVE", payload }, player.step, this.id, playerID);
    return { kind, player, text };
  }

  settle() {}
}

module.exports = { PeerTable };

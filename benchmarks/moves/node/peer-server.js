// node peer-server.js PORT: boardgame.io on loopback, in memory unless there is a DATABASE_URL.
const { PostgresStore } = require("bgio-postgres");
const { Origins, Server } = require("boardgame.io/server");
const game = require("./peer-game");

const url = process.env.DATABASE_URL;
const db = url ? new PostgresStore(url, { logging: false }) : undefined;
const address = { host: "127.0.0.1", port: Number(process.argv[2]) };
Server({ games: [game], origins: [Origins.LOCALHOST], db }).run({ port: address });

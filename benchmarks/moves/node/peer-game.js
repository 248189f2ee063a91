// A draw-and-discard game with hidden hands, as boardgame.io's documentation would have it written.
const { INVALID_MOVE } = require("boardgame.io/core");

const HAND_SIZE = 5;
const CARDS = [..."HDEOBS"].flatMap((race) => Array.from({ length: 12 }, (_, n) => race + (n + 1)));

function setup({ ctx, random }) {
  const deck = random.Shuffle(CARDS);
  const hands = ctx.playOrder.map(() => deck.splice(0, HAND_SIZE));
  return { deck, hands, piles: hands.map(() => []) };
}

function draw({ G, playerID, random }) {
  if (G.hands[playerID].length > HAND_SIZE) return INVALID_MOVE;
  if (!G.deck.length) G.deck = random.Shuffle(G.piles.flatMap((pile) => pile.splice(0)));
  G.hands[playerID].push(G.deck.pop());
}

function discard({ G, playerID, events }, card) {
  const hand = G.hands[playerID];
  if (hand.length <= HAND_SIZE || !hand.includes(card)) return INVALID_MOVE;
  G.piles[playerID].push(...hand.splice(hand.indexOf(card), 1));
  events.endTurn();
}

function playerView({ G, playerID }) {
  return {
    hand: G.hands[playerID] ?? [],
    held: G.hands.map((hand) => hand.length),
    tops: G.piles.map((pile) => pile.at(-1) ?? null),
    deckSize: G.deck.length,
  };
}

module.exports = {
  name: "cards",
  setup,
  playerView,
  disableUndo: true, // a card once seen cannot be put back
  moves: { draw: { move: draw, client: false }, discard: { move: discard, client: false } },
};

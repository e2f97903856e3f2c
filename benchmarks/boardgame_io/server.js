// A boardgame.io server with its default in-memory store, and a stand-in game. It prints its port.
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const MOVES_IN_A_HAND = 8;

/** Shuffles, and gives each player two hidden cards. */
function deal(G, random) {
  const deck = random.Shuffle(Array.from({ length: 52 }, (_, card) => card));
  G.players = { 0: { cards: deck.splice(0, 2) }, 1: { cards: deck.splice(0, 2) } };
  G.secret = { deck };
  G.pot = 0;
  G.moves = 0;
  return G;
}

const game = {
  name: "betting",
  disableUndo: true,
  setup: ({ random }) => deal({ stacks: [100000, 100000] }, random),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { maxMoves: 1 },
  moves: {
    bet({ G, playerID, random }, amount) {
      if (amount > G.stacks[playerID]) return INVALID_MOVE;
      G.stacks[playerID] -= amount;
      G.pot += amount;
      if (++G.moves === MOVES_IN_A_HAND) {
        G.stacks[G.players[0].cards[0] > G.players[1].cards[0] ? 0 : 1] += G.pot;
        deal(G, random);
      }
    },
  },
};

const listener = Server({ games: [game], origins: [] }).app.listen(0, "127.0.0.1", () =>
  console.log(listener.address().port),
);

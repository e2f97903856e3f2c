// node players.js PORT TABLES. For each number read from standard input, it plays that many moves and says so.
const { io } = require("socket.io-client");

const [port, count] = process.argv.slice(2).map(Number);
let unsent = 0;
let unanswered = 0;

/** Makes the move that is due at a table, while any are left. */
function move(table) {
  if (unsent === 0) return;
  unsent--;
  const playerID = table.state.ctx.currentPlayer;
  const action = { type: "MAKE_MOVE", payload: { type: "bet", args: [10], playerID } };
  table.sockets[playerID].emit("update", action, table.state._stateID, table.id, playerID);
}

/** Resolves once both players have the match. */
async function open(id) {
  const table = { id, sockets: {} };
  for (const playerID of ["0", "1"]) {
    const socket = io(`http://127.0.0.1:${port}/betting`, { transports: ["websocket"], forceNew: true });
    table.sockets[playerID] = socket;
    socket.emit("sync", id, playerID, undefined, 2);
    table.state = await new Promise((resolve) => socket.once("sync", (_, { state }) => resolve(state)));
    socket.on("update", (_, state) => {
      if (state.ctx.currentPlayer !== playerID) return;
      table.state = state;
      move(table);
      if (--unanswered === 0) console.log("played");
    });
  }
  return table;
}

Promise.all(Array.from({ length: count }, (_, number) => open(`table-${number}`))).then((tables) => {
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (line) => {
      unsent = unanswered = Number(line);
      tables.forEach(move);
    })
    .on("close", () => process.exit());
});

// People's apps on matrix-js-sdk, which is Element's engine. Each line of input is a call, and gets a line back.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

console.log = console.info = console.debug = console.warn = () => {};
const sdk = await import("matrix-js-sdk");
const { OnlySignedDevicesIsolationMode } = await import("matrix-js-sdk/lib/crypto-api/index.js");
const { PollResponseEvent } = await import("matrix-js-sdk/lib/extensible_events_v1/PollResponseEvent.js");

/** @type {Map<string, {client: sdk.MatrixClient, arrived: Set<string>, notified: Set<string>}>} */
const apps = new Map();

/** @param {() => boolean} done */
async function until(done, seconds = 60) {
  for (const end = Date.now() + seconds * 1000; !done() && Date.now() < end; ) await sleep(10);
}

/** Notes an event that alerts the user, as it arrives or as the app would judge it on opening. */
function judge({ client, notified }, event) {
  const isOpen = event.getType() !== "m.room.encrypted" && !event.isDecryptionFailure();
  if (isOpen && client.getPushActionsForEvent(event, true)?.notify) notified.add(event.getId());
}

/** @param {sdk.Room} room @param {sdk.MatrixEvent} event */
function shown(room, event) {
  const reactions = room.relations.getChildEventsForEvent(event.getId(), "m.annotation", "m.reaction");
  const own = (reactions?.getRelations() ?? []).filter((each) => each.getSender() === event.getSender());
  const answers = sdk.M_POLL_START.matches(event.getType()) ? event.unstableExtensibleEvent.answers : [];
  return {
    id: event.getId(),
    room: room.roomId,
    sender: event.getSender(),
    content: event.getContent(),
    encrypted: event.isEncrypted(),
    buttons: [...own.map((each) => each.getRelation()?.key).filter(Boolean), ...answers.map((each) => each.text)],
  };
}

const calls = {
  /** A strict app, which exchanges keys only with devices that their owner has signed. */
  async logIn(userId, baseUrl, deviceId, accessToken) {
    const client = sdk.createClient({ baseUrl, userId, deviceId, accessToken });
    const app = { client, arrived: new Set(), notified: new Set() };
    apps.set(userId, app);
    await client.initRustCrypto({ useIndexedDB: false });
    client.getCrypto().setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
    client.on(sdk.ClientEvent.Event, (event) => app.arrived.add(event.getId()));
    client.on(sdk.MatrixEventEvent.Decrypted, (event) => judge(app, event));
    await client.startClient({ initialSyncLimit: 500, disablePresence: true });
    await until(() => client.isInitialSyncComplete());
    await client.getCrypto().bootstrapCrossSigning({ authUploadDeviceSigningKeys: (send) => send(null) });
  },

  /** Accepts invitations, catches up with the homeserver, and returns all that is on screen. */
  async look(userId) {
    const app = apps.get(userId);
    const { client } = app;
    for (const room of client.getRooms()) if (room.getMyMembership() === "invite") await client.joinRoom(room.roomId);
    for (const roomId of (await client.getJoinedRooms()).joined_rooms) {
      const { chunk } = await client.createMessagesRequest(roomId, null, 1, sdk.Direction.Backward);
      await until(() => app.arrived.has(chunk[0].event_id));
    }
    const events = client.getRooms().flatMap((room) => room.getLiveTimeline().getEvents().map((e) => [room, e]));
    const standing = events.filter(([, event]) => !event.isRedacted() && !event.isState());
    await Promise.all(standing.map(([, event]) => client.decryptEventIfNeeded(event)));
    const unreadable = () => standing.filter(([, event]) => event.isDecryptionFailure());
    for (const end = Date.now() + 10_000; unreadable().length && Date.now() < end; await sleep(100)) {
      // It came before the app had fetched its sender's devices. An app tries again when it is next opened.
      const early = unreadable().filter(([, event]) => event.decryptionFailureReason === "UNKNOWN_SENDER_DEVICE");
      await Promise.all(early.map(([, event]) => event.attemptDecryption(client.getCrypto(), { isRetry: true })));
    }
    // Edits are applied in promises of their own.
    await sleep(0);
    for (const [, event] of standing) judge(app, event);
    standing.sort(([, a], [, b]) => a.getTs() - b.getTs());
    const isVisible = (event) => !(event.getRelation()?.rel_type || event.isRedaction() || event.isDecryptionFailure());
    return {
      seen: standing.filter(([, event]) => isVisible(event)).map(([room, event]) => shown(room, event)),
      unreadable: unreadable().map(([, event]) => event.decryptionFailureReason),
      notified: [...app.notified],
    };
  },

  async send(userId, roomId, type, content) {
    return (await apps.get(userId).client.sendEvent(roomId, type, content)).event_id;
  },

  async vote(userId, roomId, pollId, label) {
    const poll = apps.get(userId).client.getRoom(roomId).findEventById(pollId).unstableExtensibleEvent;
    const answer = poll.answers.find((each) => each.text === label);
    const { type, content } = PollResponseEvent.from([answer.id], pollId).serialize();
    return calls.send(userId, roomId, type, content);
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...args] = JSON.parse(line);
  const answer = await calls[name](...args).then(
    (result) => ({ result: result ?? null }),
    (error) => ({ error: error.stack }),
  );
  process.stdout.write(JSON.stringify(answer) + "\n");
}
process.exit();

// Reads the address after `#`, which browsers send to no server, and shows the page that it names.

import { showFrontPage, showNotice } from "./front.js";
import { fetchWelcome, post, Refused } from "./server.js";
import { closeSheet } from "./sheets.js";
import { preferences, thisTab } from "./storage.js";
import { TablePage } from "./table/page.js";
import { settleIntoTelegram } from "./telegram.js";
import { useLanguage } from "./words.js";

/** @type {TablePage | null} */
let table = null;

const fragment = () => new URLSearchParams(location.hash.slice(1));

/** Trades a personal link or Telegram's data for a session, and takes it out of the address. */
async function signIn() {
  const [link, telegram] = [fragment().get("link"), fragment().get("tgWebAppData")];
  if (!link && !telegram) return;
  if (telegram) settleIntoTelegram();
  const { address, token } = await post(link ? "link" : "telegram", { proof: link ?? telegram });
  thisTab.set("token", token ?? "");
  history.replaceState(null, "", location.pathname + (address ? `#table=${address}` : ""));
}

async function show() {
  const welcome = await fetchWelcome();
  useLanguage(welcome);
  document.documentElement.classList.toggle("four-colours", preferences.get("four_colours") === "on");
  table?.close();
  table = null;
  closeSheet();
  try {
    await signIn();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    showNotice(error.message);
    return;
  }
  const address = fragment().get("table");
  if (address) table = new TablePage(welcome, address);
  else showFrontPage(welcome, fragment().get("play") ?? "");
}

// Each waits for the last, so that two pages never share the screen.
let showing = show();
for (const event of ["hashchange", "languagechange"]) {
  addEventListener(event, () => {
    showing = showing.then(show, show);
  });
}

// The little that the page says to Telegram when it is a Mini App.

/**
 * @param {string} eventType
 * @param {object} [eventData]
 */
function tell(eventType, eventData = {}) {
  const proxy = /** @type {any} */ (window).TelegramWebviewProxy;
  if (proxy) proxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window)
    parent.postMessage(JSON.stringify({ eventType, eventData }), "https://web.telegram.org");
}

/** Fills the screen, and keeps a drag on the slider from closing the app. */
export function settleIntoTelegram() {
  tell("web_app_ready");
  tell("web_app_expand");
  tell("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
}

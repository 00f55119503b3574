// @ts-check
// Requests to a room, for a phone and for the lecturer. Like all that the student's page inlines, it is ES5.

/** @typedef {any} Reply What the route answered, with `refused` if it did refuse. Null if no route answered. */

// Longer than the server waits for its database, so that its refusal is heard.
var PATIENCE_SECONDS = 12;
var OVERDUE_SECONDS = 6;
var SHORT_POLL_MS = 1500;
var AFTER_REFUSAL_MS = 3000;

/** `crypto.randomUUID` is missing on plain HTTP. */
export function secret() {
  var bytes = crypto.getRandomValues(new Uint8Array(16));
  var text = "";
  for (var i = 0; i < bytes.length; i++) text += (256 + bytes[i]).toString(16).slice(1);
  return text;
}

/** @param {string} code */
export function spaced(code) {
  return code.slice(0, 4) + " " + code.slice(4);
}

/** The digits of a typed code, also from a Chinese keyboard's wide ones. @param {string} typed */
export function digitsOf(typed) {
  return typed.replace(/[^0-9０-９]/g, "").replace(/[０-９]/g, function (wide) {
    return String(wide.charCodeAt(0) - 0xff10);
  });
}

/** @param {string} url @param {Record<string, any>} body @param {(reply: Reply) => void} done */
export function post(url, body, done) {
  var xhr = new XMLHttpRequest();
  xhr.open("POST", url);
  xhr.setRequestHeader("Content-Type", "application/json");
  xhr.timeout = 1000 * ((body.hold || 0) + (body.source || body.page ? 3 : 1) * PATIENCE_SECONDS);
  xhr.onload =
    xhr.onerror =
    xhr.ontimeout =
      function () {
        done(replyIn(xhr));
      };
  xhr.send(JSON.stringify(body));
  return xhr;
}

/** A proxy's error page is no reply, and nor is Streamlit's page. @param {XMLHttpRequest} xhr @returns {Reply} */
function replyIn(xhr) {
  try {
    var reply = JSON.parse(xhr.responseText);
    return xhr.status === 200 || reply.refused ? reply : null;
  } catch (_) {
    return null;
  }
}

/**
 * Long polling. Where held requests are cut, they are held for less, down to short polling.
 * @param {string} url
 * @param {() => Record<string, any>} fields
 * @param {(reply: Reply) => void} heard Told of each new version, and of each failure.
 * @param {number} restMs The least time between two versions.
 * @param {number} longestHold In seconds. The shorter, the sooner a server that has gone silent is noticed.
 */
export function follow(url, fields, heard, restMs, longestHold) {
  var since = 0;
  var hold = longestHold;
  var timer = 0;
  /** @type {XMLHttpRequest | undefined} */
  var xhr;

  function stop() {
    clearTimeout(timer);
    if (xhr) xhr.abort();
  }

  function overdue() {
    since = 0;
    heard(null);
  }

  function ask() {
    var body = fields();
    var started = Date.now();
    body.since = since;
    body.hold = since ? hold : 0;
    timer = setTimeout(overdue, 1000 * (body.hold + OVERDUE_SECONDS));
    xhr = post(url, body, function (reply) {
      clearTimeout(timer);
      var isNews = Boolean(reply) && !reply.refused && reply.version !== since;
      var wasCut = !reply && body.hold > 0;
      var rest = isNews ? restMs : SHORT_POLL_MS - (Date.now() - started);
      since = (reply && reply.version) || 0;
      if (wasCut) hold = Math.floor(hold / 2);
      else if (since && !isNews) hold = Math.min(longestHold, hold + 1);
      // At random, so that a class does not come back all at once.
      if (!since) rest = (wasCut ? 200 : reply ? AFTER_REFUSAL_MS : SHORT_POLL_MS) * (0.5 + Math.random());
      timer = setTimeout(ask, rest);
      if (isNews || (!since && !wasCut)) heard(reply);
    });
  }

  function restart() {
    stop();
    since = 0;
    ask();
  }

  ask();
  return { stop: stop, restart: restart };
}

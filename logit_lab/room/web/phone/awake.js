// @ts-check
// Keeps a phone's screen on between votes. Browsers offer that only over HTTPS.

/** Gives a function that is told whether the screen is to stay on. */
export function wakefulness() {
  var isWanted = false;
  var isAsking = false;
  /** @type {WakeLockSentinel | undefined} */
  var lock;

  function settle() {
    var held = lock && !lock.released ? lock : undefined;
    if (held && !isWanted) held.release();
    if (held || !isWanted || isAsking || document.hidden || !navigator.wakeLock) return;
    isAsking = true;
    navigator.wakeLock.request("screen").then(
      function (granted) {
        isAsking = false;
        lock = granted;
        if (!isWanted) settle();
      },
      function () {
        isAsking = false;
      }
    );
  }

  // A hidden page loses its lock, and a browser that refused one may grant it after a tap.
  document.addEventListener("visibilitychange", settle);
  document.addEventListener("click", settle);

  /** @param {boolean} wanted */
  return function (wanted) {
    isWanted = wanted;
    settle();
  };
}

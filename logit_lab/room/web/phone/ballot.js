// @ts-check
// A phone's answer. It is sent until the server has counted it, or the vote has closed.
/** @import { Answer, memoryOf } from "./memory.js" */
/** @import { Screen } from "./screen.js" */
import { post } from "../wire.js";

var RESEND_MS = 1500;

/** @param {string} code @param {ReturnType<typeof memoryOf>} memory @param {() => void} changed */
export function ballotOf(code, memory, changed) {
  var kept = memory.kept;
  var isSending = false;
  var refusal = "";
  // The moment at which to say that an answer came too late. It is never said while a vote is open.
  var lateAt = -1;

  function send() {
    var vote = kept.vote;
    if (!vote || vote.counted || isSending) return;
    isSending = true;
    post(
      code + "/answer",
      { device: kept.device, ballot: vote.ballot, answer: vote.answer },
      function (reply) {
        isSending = false;
        // The refusal of an earlier answer says nothing about the vote that is open now.
        refusal = (vote === kept.vote && reply && reply.refused) || "";
        if (vote) vote.counted = Boolean(reply && reply.counted);
        memory.save();
        if (refusal === "malformed") kept.vote = null;
        setTimeout(send, reply && !refusal ? 0 : RESEND_MS);
        changed();
      }
    );
  }

  /** @param {Screen} screen @param {Answer} answer */
  function cast(screen, answer) {
    if (!screen.ballot) return;
    kept.vote = {
      ballot: screen.ballot,
      index: screen.index,
      round: screen.round,
      answer: answer,
      counted: false,
    };
    refusal = "";
    memory.save();
    send();
    changed();
  }

  /** @param {Screen} screen */
  function see(screen) {
    var vote = kept.vote;
    if (screen.ballot || lateAt !== (screen.index || 0)) lateAt = -1;
    if (!vote) return;
    var onServer = vote.index === screen.index ? screen.mine[vote.round] : null;
    if (vote.ballot !== screen.ballot) {
      var wasMissed = !vote.counted && String(onServer) !== String(vote.answer);
      if (wasMissed && !screen.ballot) lateAt = screen.index || 0;
      kept.vote = null;
      refusal = "";
    } else if (onServer === null) {
      // The server may have lost its disk.
      vote.counted = false;
    }
    memory.save();
    send();
  }

  /** For each round. @param {Screen} screen */
  function answers(screen) {
    var known = screen.mine.slice();
    if (kept.vote) known[kept.vote.round] = kept.vote.answer;
    return known;
  }

  /** The key of the words that say what became of the answer, if any. @param {Screen} screen */
  function receipt(screen) {
    if (lateAt >= 0) return "late";
    if (refusal) return "refused." + refusal;
    if (kept.vote && !kept.vote.counted) return "sending";
    if (!screen.ballot || answers(screen)[screen.round] === null) return "";
    return screen.isDrawn ? "counted_line" : "counted";
  }

  return { cast: cast, see: see, answers: answers, receipt: receipt };
}

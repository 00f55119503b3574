// What the separate sigmoids and softmax say at the probe.
import { summandFormat } from "../../stage/web/arithmetic.js";
import { sum } from "../../web/dom.js";
import { probabilities } from "../../stage/web/model.js";
import { formatted } from "../../web/words.js";

export function follow({ sigmoids, model, probe_x, probe_y }) {
  const [separate, together] = [sigmoids, model].map((which) => probabilities(which, probe_x, probe_y));
  const terms = (f) => {
    const format = summandFormat(f);
    return f.map((p) => formatted(p, format)).join(" + ");
  };
  return {
    sigmoid_terms: terms(separate),
    sigmoid_sum: sum(separate),
    softmax_terms: terms(together),
    softmax_sum: sum(together),
  };
}

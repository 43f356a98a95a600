// The explorer's card: one word's learning curve, neighbours and meaning.

function wordCard(data, moments, now, node, go) {
  const moment = moments[now];
  const facts = [data.senses[node], ...Object.values(data.groupings).map(({ names, of }) => names[of[node]])];
  const parts = [
    element("button", { className: "close", ariaLabel: "Close", onclick: () => go(-1) }, "×"),
    element("h3", { dir: "auto", tabIndex: -1 }, data.lemmas[node]),
    element("p", {}, [...facts.filter(Boolean), `heard ${counted(data.importance[node], "time")} in all`].join(" · ")),
  ];
  const scores = moments.map((each) => each.score(node));
  if (scores.some((score) => score !== null)) {
    const title = scores[now] === null ? "Acquisition" : `Acquisition: ${(Math.floor(scores[now] * 100 + 1e-6) / 100).toFixed(2)}`;
    parts.push(element("h4", {}, title), learningCurve(moments, scores, now, data.learned));
  }
  if (node < moment.count) {
    const neighbors = moment.neighborsOf(node);
    const degree = moment.degrees[node];
    const title = neighbors.length < degree ? `Nearest ${neighbors.length} of ${commas(degree)} neighbours` : counted(degree, "neighbour");
    const notes = neighbors.map((_, rank) => (moment.similarities[node * data.kept + rank] / 100).toFixed(2));
    parts.push(element("h4", {}, title), chips(data, neighbors, go, notes));
  } else {
    parts.push(element("h4", {}, "Not yet heard"));
  }
  return [...parts, element("h4", {}, "Meaning at the end"), ...meaning(data, node)];
}

function chips(data, nodes, go, notes = []) {
  const chip = (node, at) =>
    element("button", { onclick: () => go(node) }, element("bdi", {}, data.lemmas[node]), " ", element("small", {}, notes[at] ?? ""));
  return element("div", { className: "chips" }, ...nodes.map(chip));
}

function meaning(data, node) {
  const rows = data.meanings[node];
  const learned = rows.filter(([, probability]) => probability !== null);
  const missed = rows.slice(learned.length).map(([feature]) => data.features[feature]);
  const hasGold = rows.some(([, , gold]) => gold !== null);
  const heads = ["learned", ...(hasGold ? ["gold"] : [])].map((name) => element("th", {}, name));
  const lines = learned.map(([feature, probability, gold]) => {
    const cells = [textCell(data.features[feature]), barCell(probability.toFixed(3), probability / learned[0][1])];
    if (hasGold) cells.push(barCell(gold === null ? "–" : gold.toFixed(2), gold ?? 0));
    return element("tr", {}, ...cells);
  });
  const table = element("table", {}, element("tr", {}, textCell("feature", "th"), ...heads), ...lines);
  return missed.length ? [table, element("p", {}, `Gold features that rank lower include ${missed.join(", ")}.`)] : [table];
}

function learningCurve(moments, scores, now, learned) {
  const shape = (tag, attributes, ...children) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  };
  const total = moments.at(-1).utterances;
  const x = (at) => 24 + (240 * moments[at].utterances) / total;
  const y = (score) => 66 - 60 * score;
  const known = [...scores.keys()].filter((at) => scores[at] !== null);
  const end = { "text-anchor": "end" };
  return shape(
    "svg",
    { viewBox: "0 0 270 82", role: "img", "aria-label": "Acquisition score over time" },
    shape("path", { d: `M24 ${y(1)}V${y(0)}H264`, fill: "none", stroke: "#b4b9c0" }),
    shape("path", { d: `M24 ${y(learned)}H264`, stroke: "#b4b9c0", "stroke-dasharray": "3 3" }),
    ...[0, learned, 1].map((score) => shape("text", { x: 20, y: y(score) + 4, ...end }, String(score))),
    shape("text", { x: 264, y: 79, ...end }, counted(total, "utterance")),
    shape("polyline", { points: known.map((at) => [x(at), y(scores[at])]).join(" "), fill: "none", stroke: "#0072b2", "stroke-width": 2 }),
    ...(scores[now] === null ? [] : [shape("circle", { cx: x(now), cy: y(scores[now]), r: 3.5, fill: "#d55e00" })]),
  );
}

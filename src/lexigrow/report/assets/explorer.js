// The network through learning.

class Moment {
  constructor(packed, kept) {
    Object.assign(this, packed, { kept, similarities: unpacked(packed.similarities, Uint8Array) });
    for (const name of ["degrees", "neighbors", "acquisition"]) this[name] = unpacked(packed[name], Uint16Array);
    this.count = this.degrees.length;
  }

  neighborsOf(node, most = this.kept) {
    return [...this.neighbors.subarray(node * this.kept, node * this.kept + most)].filter((other) => other !== NONE);
  }

  score(node) {
    return node < this.count && this.acquisition[node] !== NONE ? this.acquisition[node] / 1000 : null;
  }

  // The ends of each word's `most` strongest edges, each edge once.
  strongest(most) {
    const ends = [];
    for (let node = 0; node < this.count; node++) {
      for (const other of this.neighborsOf(node, most)) {
        if (other > node || !this.neighborsOf(other, most).includes(node)) ends.push(node, other);
      }
    }
    return ends;
  }
}

class Explorer {
  chosen = -1;

  constructor(root, data) {
    this.data = data;
    this.card = root.querySelector(".card");
    this.moments = data.moments.map((packed) => new Moment(packed, data.kept));
    this.topDegree = Math.max(1, ...this.moments.at(-1).degrees);
    this.map = new WordMap(root, data, this);
    this.legend = new Legend(root, data, () => this.map.redraw());
    this.player = new Player(root, 600, (now) => this.show(now));

    const grouping = root.querySelector(".grouping");
    grouping.append(...Object.keys(data.groupings).map((name) => new Option(name)));
    grouping.onchange = () => this.legend.show(grouping.value);
    this.edgesEach = root.querySelector(".edges");
    this.edgesEach.onchange = () => this.player.go(this.now);
    this.setUpSearch(root.querySelector("form"));
    this.player.reset(this.moments.length - 1);
  }

  setUpSearch(form) {
    const [input, list] = form.children;
    const plain = (text) => text.normalize("NFC").toLowerCase().replace(/[\s_]+/g, " ").trim();
    const [lemmas, words] = [this.data.lemmas.map(plain), this.data.words.map(plain)];
    const matches = (typed) => {
      const tests = [(node) => typed === lemmas[node] || typed === words[node], (node) => lemmas[node].startsWith(typed), (node) => lemmas[node].includes(typed)];
      return typed ? [...new Set(tests.flatMap((test) => this.map.ranked.filter(test)))].slice(0, 12) : [];
    };
    const search = () => {
      const typed = plain(input.value);
      const found = matches(typed);
      if (typed === lemmas[found[0]] || typed === words[found[0]]) return this.go(found[0]);
      this.choose(-1);
      if (!typed) return;
      const close = found.length ? found : matches(typed.slice(0, 3));
      const message = element("p", { role: "alert" }, `“${input.value.trim()}” is not a noun on this map.${close.length ? " These are:" : ""}`);
      this.card.replaceChildren(message, chips(this.data, close, (node) => this.go(node, true)));
    };
    input.oninput = (event) => {
      if (!event.inputType || event.inputType === "insertReplacementText") return search(); // a suggestion was taken
      list.replaceChildren(...matches(plain(input.value)).map((node) => new Option(this.data.lemmas[node])));
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      search();
    };
  }

  show(now) {
    const moment = (this.moment = this.moments[now]);
    this.now = now;
    this.map.count = moment.count;
    this.ends = moment.strongest(Number(this.edgesEach.value));
    this.choose(this.chosen);
    return [counted(moment.utterances, "utterance"), counted(moment.nodes, "noun"), counted(moment.edges, "edge")].join(" · ");
  }

  // Chooses a word and brings it into view, at a moment when it has been heard.
  go(node, focus = false) {
    if (node >= this.moment.count) this.player.go(this.moments.findIndex((moment) => node < moment.count));
    const { map } = this;
    const { camera } = map;
    if (node >= 0) camera.lookAt(...map.place(node), Math.max(camera.zoom, Math.sqrt(this.data.words.length / map.width / map.height) * 105));
    this.choose(node);
    if (focus) (this.card.querySelector("h3") ?? this.map.canvas).focus({ preventScroll: true }); // the button pressed is gone
  }

  choose(node) {
    this.chosen = node;
    const go = (other) => this.go(other, true);
    this.card.replaceChildren(...(node < 0 ? this.overview(go) : wordCard(this.data, this.moments, this.now, node, go)));
    this.map.redraw();
  }

  overview(go) {
    const before = this.moments[this.now - 1];
    const heard = this.map.ranked.filter((node) => node < this.moment.count);
    const fresh = heard.filter((node) => node >= before?.count);
    return [
      element("p", {}, "Choose a word to see its meaning, its learning curve and its neighbours. Drag to move, and scroll or pinch to zoom."),
      element("h4", {}, "Commonest nouns"),
      chips(this.data, heard.slice(0, 16), go),
      ...(fresh.length ? [element("h4", {}, `New since utterance ${commas(before.utterances)}`), chips(this.data, fresh.slice(0, 16), go)] : []),
    ];
  }

  paint() {
    const { map, moment, legend } = this;
    const chosen = this.chosen < moment.count ? this.chosen : -1;
    const near = chosen < 0 ? [] : moment.neighborsOf(chosen);
    const heard = map.ranked.filter((node) => node < moment.count && map.inView(node));
    const radius = (node) => map.radius * (0.7 + 0.55 * Math.sqrt(Math.min(moment.degrees[node] / this.topDegree, 1)));
    const dot = (node, opacity) => {
      map.context.globalAlpha = opacity;
      const [colour, shape] = [legend.colour(node), legend.shape(node)];
      if ((moment.score(node) ?? 1) >= this.data.learned) map.dot(node, radius(node), colour, null, 0, shape);
      else map.dot(node, radius(node) - 0.4, "white", colour, Math.max(1, map.radius / 4), shape);
    };

    map.edges(this.ends, chosen < 0 && legend.picked < 0 ? 1 : 0.45);
    for (const node of heard) dot(node, !legend.includes(node) ? 0.12 : chosen < 0 ? 1 : 0.35);
    map.context.globalAlpha = 1;
    map.lines(near.flatMap((node) => [chosen, node]), "#1d2126a0", 1.3);
    for (const node of near) dot(node, 1);

    const marked = new Set([chosen, map.pointedAt].filter((node) => node >= 0 && node < moment.count));
    for (const node of marked) {
      dot(node, 1);
      map.dot(node, radius(node) + 2.5, null, INK, 2);
    }
    for (const node of marked) map.label(node, { bold: true, beside: true });
    for (const node of [...marked, ...near]) map.keepClear(node);
    for (const node of near) if (!marked.has(node)) map.label(node, { beside: true });
    const look = { room: clamp(heard.length / 60, 0, 14), colour: chosen < 0 ? INK : "#6b737d" };
    for (const node of heard) if (legend.includes(node) && !marked.has(node) && !near.includes(node)) map.label(node, look);
  }
}

start("explorer", (root, data) => new Explorer(root, data));

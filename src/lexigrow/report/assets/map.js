// A canvas of words at fixed places, with what both widgets need to paint on it.

class WordMap {
  count = 0; // the words that are there now: always the first so many
  pointedAt = -1;

  // `owner` has paint(), and choose(node), with -1 for none.
  constructor(root, data, owner) {
    this.canvas = root.querySelector("canvas");
    this.context = this.canvas.getContext("2d");
    this.owner = owner;
    this.points = unpacked(data.points, Float32Array).map((value, at) => (at % 2 ? value : value / data.aspect));
    this.xs = new Float32Array(data.words.length);
    this.ys = new Float32Array(data.words.length);
    this.ranked = [...data.words.keys()].sort((one, other) => data.importance[other] - data.importance[one]);
    this.labels = new Labels(this.context, data.lemmas);
    this.camera = new Camera(this.canvas, data.aspect, {
      moved: () => this.redraw(),
      pointed: (x, y) => this.point(this.nearest(x, y)),
      chose: (x, y, reach) => owner.choose(this.nearest(x, y, reach)),
      cleared: () => owner.choose(-1),
    });
    this.canvas.onfocus = this.canvas.onblur = () => this.redraw();
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  // A word's place, as shares of the map's width and height.
  place(node, upright = this.camera.upright) {
    return [this.points[2 * node + upright], this.points[2 * node + !upright]];
  }

  nearest(x, y, reach = 16) {
    let found = -1;
    for (let node = 0; node < this.count; node++) {
      const distance = Math.hypot(this.xs[node] - x, this.ys[node] - y);
      if (distance < reach) [found, reach] = [node, distance];
    }
    return found;
  }

  point(node) {
    if (node === this.pointedAt) return;
    this.pointedAt = node;
    this.canvas.style.cursor = node < 0 ? "" : "pointer";
    this.redraw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.prepare();
      this.owner.paint();
      if (this.canvas.matches(":focus-visible")) this.paintSight();
    });
  }

  prepare() {
    const { size, span, centre, upright } = this.camera;
    [this.width, this.height] = size;
    [this.canvas.width, this.canvas.height] = size.map((side) => Math.round(side * devicePixelRatio));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    for (let node = 0; node < this.xs.length; node++) {
      const [across, down] = this.place(node, upright);
      this.xs[node] = size[0] / 2 + (across - centre[0]) * span[0];
      this.ys[node] = size[1] / 2 + (down - centre[1]) * span[1];
    }
    const spacing = Math.sqrt((span[0] * span[1]) / this.xs.length);
    this.radius = clamp(0.62 * spacing ** 0.6, 1.2, 7);
    this.labels.begin(...size);
    this.labels.claim(size[0] - 46, 0, size[0], 104); // under the zoom buttons
  }

  inView(node) {
    return this.xs[node] > -10 && this.xs[node] < this.width + 10 && this.ys[node] > -10 && this.ys[node] < this.height + 10;
  }

  // `ends` holds the two words of each line in turn. One stroke a line is far quicker than one long path.
  lines(ends, strokeStyle, lineWidth) {
    const { context, xs, ys } = this;
    Object.assign(context, { strokeStyle, lineWidth });
    for (let at = 0; at < ends.length; at += 2) {
      const [one, other] = [ends[at], ends[at + 1]];
      if (!this.inView(one) && !this.inView(other)) continue;
      context.beginPath();
      context.moveTo(xs[one], ys[one]);
      context.lineTo(xs[other], ys[other]);
      context.stroke();
    }
  }

  // Lines of one device pixel are the quickest to draw. They are darker where there is more room.
  edges(ends, strength) {
    const opacity = strength * (0.09 + 0.03 * this.radius) * devicePixelRatio;
    this.lines(ends, `rgb(58 70 86 / ${opacity})`, 1 / devicePixelRatio);
  }

  dot(node, radius, fill, outline, lineWidth = 1, corners = null) {
    if (!this.inView(node)) return;
    const { context } = this;
    context.beginPath();
    if (corners) {
      for (const [x, y] of corners) context.lineTo(this.xs[node] + 1.2 * radius * x, this.ys[node] + 1.2 * radius * y);
      context.closePath();
    } else {
      context.arc(this.xs[node], this.ys[node], radius, 0, 2 * Math.PI);
    }
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (outline) {
      Object.assign(context, { strokeStyle: outline, lineWidth });
      context.stroke();
    }
  }

  keepClear(node) {
    if (this.inView(node)) this.labels.reserve(this.xs[node], this.ys[node], this.radius);
  }

  label(node, look = {}) {
    this.labels.place(node, this.xs[node], this.ys[node], this.radius, look);
  }

  // Shows a keyboard user where Enter would choose.
  paintSight() {
    this.context.fillStyle = INK;
    this.context.fillRect(this.width / 2 - 8, this.height / 2 - 0.5, 16, 1);
    this.context.fillRect(this.width / 2 - 0.5, this.height / 2 - 8, 1, 16);
  }
}

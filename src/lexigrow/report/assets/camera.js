// Which part of a map is in view, and the mouse, touch and keyboard gestures that change it.

const MAX_ZOOM = 24;
const MARGIN = 30; // pixels around the whole map, for labels
let lastScroll = -Infinity;
addEventListener("scroll", () => (lastScroll = performance.now()));

class Camera {
  zoom = 1;
  centre = [0.5, 0.5]; // as shares of the map's width and height

  // `listener` hears moved(), pointed(x, y), chose(x, y) and cleared().
  constructor(canvas, aspect, listener) {
    Object.assign(this, { canvas, aspect, listener });
    this.followPointers();
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.onkeydown = (event) => this.onKey(event);
    const buttons = { in: () => this.zoomBy(1.6), out: () => this.zoomBy(1 / 1.6), all: () => this.lookAt(0.5, 0.5, 1) };
    for (const button of canvas.parentNode.querySelectorAll("button")) button.onclick = buttons[button.dataset.do];
    canvas.style.touchAction = "pan-y";
  }

  get size() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  // A tall canvas, as on a phone, shows the map on its side.
  get upright() {
    return this.size[1] > this.size[0];
  }

  // The pixels that the whole map spans. It stretches a little to fill the canvas.
  get span() {
    const [width, height] = this.size.map((side) => Math.max(side - 2 * MARGIN, 1));
    const aspect = this.upright ? 1 / this.aspect : this.aspect;
    const fitted = [Math.min(width, 1.3 * height * aspect), Math.min(height, (1.3 * width) / aspect)];
    return fitted.map((side) => side * this.zoom);
  }

  lookAt(across, down, zoom = this.zoom) {
    this.zoom = clamp(zoom, 1, MAX_ZOOM);
    this.centre = [clamp(across, 0, 1), clamp(down, 0, 1)];
    this.canvas.style.touchAction = this.zoom > 1 ? "none" : "pan-y"; // a finger can always scroll past the whole map
    this.listener.moved();
  }

  panBy(right, down) {
    const [width, height] = this.span;
    this.lookAt(this.centre[0] - right / width, this.centre[1] - down / height);
  }

  // Keeps the place under the pixel `about` where it is.
  zoomBy(factor, about = this.size.map((side) => side / 2)) {
    const zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    if (zoom === 1) return this.lookAt(0.5, 0.5, 1);
    const shift = (axis) => ((about[axis] - this.size[axis] / 2) / this.span[axis]) * (1 - this.zoom / zoom);
    this.lookAt(this.centre[0] + shift(0), this.centre[1] + shift(1), zoom);
  }

  onWheel(event) {
    const passing = performance.now() - lastScroll < 400 || (this.zoom === 1 && event.deltaY > 0);
    if (passing && !event.ctrlKey) return; // the reader is scrolling the page
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(pixels * (event.ctrlKey ? 5 : 1), -150, 150) / 400), [event.offsetX, event.offsetY]);
  }

  onKey(event) {
    const action = {
      ArrowLeft: () => this.panBy(40, 0),
      ArrowRight: () => this.panBy(-40, 0),
      ArrowUp: () => this.panBy(0, 40),
      ArrowDown: () => this.panBy(0, -40),
      "+": () => this.zoomBy(1.4),
      "=": () => this.zoomBy(1.4),
      "-": () => this.zoomBy(1 / 1.4),
      0: () => this.lookAt(0.5, 0.5, 1),
      Enter: () => this.listener.chose(...this.size.map((side) => side / 2), Infinity),
      Escape: () => this.listener.cleared(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  followPointers() {
    const { canvas, listener } = this;
    const held = new Map();
    const place = (event) => [event.offsetX, event.offsetY];
    const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
    let travelled = 0;
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      held.set(event.pointerId, place(event));
      travelled = held.size > 1 ? Infinity : 0;
    };
    canvas.onpointermove = (event) => {
      const [before, now] = [held.get(event.pointerId), place(event)];
      if (!before) return listener.pointed(...now);
      const other = [...held.values()].find((each) => each !== before);
      held.set(event.pointerId, now);
      travelled += apart(before, now);
      if (other) this.zoomBy(Math.max(apart(now, other), 1) / Math.max(apart(before, other), 1), other);
      else this.panBy(now[0] - before[0], now[1] - before[1]);
    };
    canvas.onpointerup = (event) => {
      if (held.delete(event.pointerId) && travelled < 6) listener.chose(...place(event));
    };
    canvas.onpointercancel = (event) => held.delete(event.pointerId);
    canvas.onpointerleave = () => listener.pointed(-Infinity, -Infinity);
  }
}

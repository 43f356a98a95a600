// The colours of words. The largest groups have their own, and any group can be picked out.

class Legend {
  picked = -1;

  constructor(root, data, changed) {
    Object.assign(this, { box: root.querySelector(".legend"), data, changed });
    this.show(Object.keys(data.groupings)[0]);
  }

  show(grouping) {
    this.groups = this.data.groupings[grouping];
    const { colours, grey } = this.data;
    const { names } = this.groups;
    this.buttons = names.slice(0, colours.length).map((name, group) => {
      const swatch = element("span", { className: "swatch", style: `background: ${colours[group]}` });
      return element("button", { onclick: () => this.pick(group === this.picked ? -1 : group) }, swatch, name);
    });
    const rest = names.map((name, group) => new Option(name, group)).slice(colours.length);
    this.menu = element("select", { ariaLabel: "Pick out another group" }, new Option(`${rest.length} more`, -1), ...rest);
    this.menu.onchange = () => this.pick(Number(this.menu.value));
    const others = element("span", {}, element("span", { className: "swatch", style: `background: ${grey}` }), this.menu);
    this.box.replaceChildren(...this.buttons, ...(rest.length ? [others] : []));
    this.pick(-1);
  }

  pick(picked) {
    this.picked = picked;
    this.buttons.forEach((button, group) => button.setAttribute("aria-pressed", group === picked));
    this.menu.value = picked < this.buttons.length ? -1 : picked;
    this.changed();
  }

  includes(node) {
    return this.picked < 0 || this.groups.of[node] === this.picked;
  }

  colour(node) {
    const group = this.groups.of[node];
    return this.data.colours[group] ?? (group >= 0 && group === this.picked ? INK : this.data.grey);
  }
}

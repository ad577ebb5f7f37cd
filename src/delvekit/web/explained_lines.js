const { h } = Vue;

export default {
  props: { lines: Array },
  emits: ["explain"],
  render() {
    const piece = (line) => ([text, role, explained], span) => {
      if (!explained) return role === "text" ? text : h("span", { class: `dk-is-${role}` }, text);
      const onClick = () => this.$emit("explain", { line, span });
      return h("button", { class: "dk-number", type: "button", "aria-haspopup": "dialog", onClick }, text);
    };
    const paragraph = ({ tone, depth, spans }, line) =>
      h("p", { class: [`dk-tone-${tone}`, { "dk-follows": depth }] }, spans.map(piece(line)));
    return h("div", { class: "dk-lines" }, this.lines.map(paragraph));
  },
};

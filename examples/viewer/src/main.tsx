import { printable } from "@attest/register/report";
import { type ComponentChildren, Fragment, options, render } from "preact";
import { App } from "./views/app.js";

function printableIn(children: ComponentChildren): ComponentChildren {
  if (Array.isArray(children)) return children.map(printableIn);
  return typeof children === "string" ? printable(children) : children;
}

// Preact never takes text for markup. This also spells out, wherever it is drawn, a control character by which
// a file's text could be shown in another order than it is written.
const nextHook = options.vnode;
options.vnode = (node) => {
  if (typeof node.type === "string" || node.type === Fragment)
    node.props.children = printableIn(node.props.children);
  nextHook?.(node);
};

render(<App />, document.body);

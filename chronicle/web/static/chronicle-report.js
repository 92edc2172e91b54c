// <chronicle-report token="…">: one patient's history, in a frame of the server that this script came from.
(() => {
  "use strict";

  const address = new URL("../embed", document.currentScript.src);
  const OPTIONS = ["token", "view", "focus", "depth", "since", "until", "banner"];
  const style = new CSSStyleSheet();
  style.replaceSync(`
    :host { display: block; height: 640px; }
    :host([hidden]) { display: none; }
    iframe { display: block; width: 100%; height: 100%; border: 0; }
  `);

  class ChronicleReport extends HTMLElement {
    static observedAttributes = OPTIONS;
    #frame = null;

    constructor() {
      super();
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [style];
    }

    #hear = ({ source, origin, data }) => {
      if (source === this.#frame?.contentWindow && origin === address.origin && data === "chronicle-expired") {
        this.dispatchEvent(new Event("chronicle-expired", { bubbles: true }));
      }
    };

    connectedCallback() {
      addEventListener("message", this.#hear);
      this.#show();
    }

    disconnectedCallback() {
      removeEventListener("message", this.#hear);
    }

    attributeChangedCallback(_name, before, after) {
      if (this.isConnected && before !== after) this.#show();
    }

    // A new frame each time, so that the last patient is gone before the next arrives.
    #show() {
      this.#frame?.remove();
      this.#frame = null;
      if (!this.getAttribute("token")) return;
      const given = OPTIONS.filter((name) => this.hasAttribute(name)).map((name) => [name, this.getAttribute(name)]);
      this.#frame = Object.assign(document.createElement("iframe"), {
        title: "Patient history",
        allow: "clipboard-write",
        src: `${address}#${new URLSearchParams(given)}`,
      });
      this.shadowRoot.append(this.#frame);
    }
  }

  customElements.define("chronicle-report", ChronicleReport);
})();

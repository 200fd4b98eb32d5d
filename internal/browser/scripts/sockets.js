// Runs in the own world of every frame and worker, before its scripts. DevTools cannot pause a WebSocket message,
// so each waits here for the session's verdict.

/**
 * @param {string} name of the binding that reaches the session; verdicts come to the same name with "Verdict"
 * @param {string} key what the page must not know, or it could give verdicts itself
 */
export function guardSockets(name, key) {
  if (`${name}Verdict` in globalThis || typeof WebSocket === "undefined") return;
  /** @typedef {{id: number, socket: WebSocket, method: Function, values: unknown[], verdict?: boolean}} Call */
  const { apply } = Reflect;
  const { send, close } = WebSocket.prototype;
  /** @type {(message: string) => void} */
  const ask = Reflect.get(globalThis, name);
  /** @type {Call[]} */
  let waiting = [];
  let count = 0;

  /** @type {(() => void)[]} */
  const undoers = [];
  /** @type {(owner: object | undefined, property: string, value?: () => void) => void} */
  const disable = (owner, property, value) => {
    const was = owner && Object.getOwnPropertyDescriptor(owner, property);
    if (!was) return;
    undoers.push(() => Object.defineProperty(owner, property, was));
    if (value) Object.defineProperty(owner, property, { value });
    else Reflect.deleteProperty(owner, property);
  };
  // What goes through these could not be held.
  for (const api of ["WebSocketStream", "WebTransport", "RTCPeerConnection", "webkitRTCPeerConnection", "SharedWorker"]) disable(globalThis, api);
  // A sleeping service worker that is woken in one of these ways sends before DevTools can pause it.
  disable(globalThis.ServiceWorker?.prototype, "postMessage", () => {});
  for (const api of ["sync", "periodicSync", "backgroundFetch"]) disable(globalThis.ServiceWorkerRegistration?.prototype, api);
  disable(globalThis, "print", () => {});

  /** Makes the calls that have passed, in their order on each socket. */
  function flush() {
    const blocked = new Set();
    waiting = waiting.filter(({ socket, method, values, verdict }) => {
      if (verdict === undefined || blocked.has(socket)) return blocked.add(socket);
      if (verdict) apply(method, socket, values);
      return false;
    });
  }

  /** @param {string | ArrayBufferLike | Blob | ArrayBufferView} data */
  WebSocket.prototype.send = function (data) {
    if (this.readyState === 0) throw new DOMException("The WebSocket is still connecting.", "InvalidStateError");
    if (this.readyState !== 1) return;
    // The page may reuse its buffer while the message waits.
    const view = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : data instanceof ArrayBuffer && new Uint8Array(data);
    const message = view ? view.slice() : data instanceof Blob ? data : String(data);
    const text = message instanceof Blob ? "" : typeof message === "string" ? message : new TextDecoder().decode(message);
    waiting.push({ id: ++count, socket: this, method: send, values: [message] });
    (ask ?? Reflect.get(globalThis, name))(`${count} ${this.url} ${text}`);
  };
  /** @param {unknown[]} values */
  WebSocket.prototype.close = function (...values) {
    waiting.push({ id: 0, socket: this, method: close, values, verdict: true });
    flush();
  };

  Object.defineProperty(globalThis, `${name}Verdict`, {
    /** @type {(given: string, id: number, passes: boolean) => void} an id of 0 says that the session has ended */
    value(given, id, passes) {
      if (given !== key) return;
      for (const call of waiting) if (call.id === id || id === 0) call.verdict ??= passes;
      flush();
      if (id !== 0) return;
      Object.assign(WebSocket.prototype, { send, close });
      for (const undo of undoers) undo();
    },
  });
}

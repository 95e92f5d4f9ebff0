// As much of a browser as the client's loading and sockets need, with timers that a test runs.

export const sockets = [];
const timers = new Map();
let timersMade = 0;

/** Run the timer that has the shortest wait, and give that wait. */
export function runTimer() {
  const [[id, { work, wait }]] = [...timers].sort(([, a], [, b]) => a.wait - b.wait);
  timers.delete(id);
  work();
  return wait;
}

export const timerCount = () => timers.size;

const events = new EventTarget();
Object.assign(globalThis, {
  window: globalThis,
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  document: Object.assign(new EventTarget(), {
    getElementById: () => ({}),
    querySelectorAll: () => [],
    documentElement: { dataset: {} },
  }),
  history: {},
  location: { origin: "http://forest.test" },
  WebSocket: class {
    open = true;
    constructor() {
      sockets.push(this);
    }
    close() {
      this.open = false;
    }
  },
  setTimeout(work, wait) {
    timers.set(++timersMade, { work, wait });
    return timersMade;
  },
  clearTimeout: (id) => timers.delete(id),
});

// Answers each request after its delay. See timers.js.

self.onmessage = ({ data: { id, milliseconds } }) => {
  setTimeout(() => self.postMessage(id), milliseconds);
};

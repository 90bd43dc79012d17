// Files that the player opens, by a dialog or by dropping them on the page, and files that they save.

/** A download has begun by this time, and no longer needs its URL. */
const DOWNLOAD_START_MS = 60_000;

/** @type {File | undefined} */
let unreadFile;
/** @type {Uint8Array | undefined} */
let openedBytes;

export function watchForDroppedFiles() {
  // Without these, the browser would leave the game to show the file.
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    unreadFile = event.dataTransfer?.files[0];
  });
}

export function chooseFile() {
  const input = document.createElement("input");
  input.type = "file";
  input.addEventListener("change", () => (unreadFile = input.files?.[0]));
  input.click();
}

/**
 * Starts to read a file that has been opened, and returns the start of one that has been read.
 * A file that cannot be read, such as a folder, is empty.
 * @param {number} maxBytes
 * @returns {Uint8Array | undefined}
 */
export function takeOpenedFile(maxBytes) {
  unreadFile
    ?.slice(0, maxBytes)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0))
    .then((buffer) => (openedBytes = new Uint8Array(buffer)));
  unreadFile = undefined;

  const bytes = openedBytes;
  openedBytes = undefined;
  return bytes;
}

/**
 * @param {string} stem
 * @param {string} extension
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {string} The name of the file.
 */
export function download(stem, extension, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = `${stem}-${Date.now()}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
  return link.download;
}

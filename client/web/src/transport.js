// Opens a WebTransport session to the first of a server's addresses that answers.

import { WebTransportSession } from "./web-transport-session.js";

const HASH_BYTES = 32;
/** The permission's name has changed from one version of Chrome to the next. */
const LOCAL_NETWORK_PERMISSIONS = ["local-network", "loopback-network", "local-network-access"];
/** An address that only a device on the same network, or the same device, can reach. */
const LOCAL_ADDRESS =
  /^(10\.|127\.|192\.168\.|169\.254\.|172\.(1[6-9]|2\d|3[01])\.|\[(f[cde]|::1\])|localhost:)/;

/**
 * Rejects with an error whose message is `unsupported`, `local-network-denied` or `no-answer`.
 * @param {string[]} addresses
 * @param {Uint8Array<ArrayBuffer>} hashes The SHA-256 of each certificate to accept, end to end.
 * @param {number} timeoutMs
 * @returns {Promise<WebTransportSession>}
 */
export async function openSession(addresses, hashes, timeoutMs) {
  if (typeof WebTransport === "undefined") {
    throw new Error("unsupported");
  }
  /** @type {WebTransportHash[]} */
  const serverCertificateHashes = [];
  for (let start = 0; start < hashes.length; start += HASH_BYTES) {
    const value = hashes.slice(start, start + HASH_BYTES);
    serverCertificateHashes.push({ algorithm: "sha-256", value });
  }

  /** @type {Set<WebTransport>} */
  const unwanted = new Set();
  const attempts = addresses.map(async (address, addressIndex) => {
    const transport = new WebTransport(`https://${address}/`, { serverCertificateHashes });
    unwanted.add(transport);
    transport.closed.catch(() => {});
    await transport.ready;
    return { transport, addressIndex };
  });
  const timeout = new Promise((_resolve, reject) => setTimeout(reject, timeoutMs));
  try {
    const { transport, addressIndex } = await Promise.race([Promise.any(attempts), timeout]);
    const stream = await Promise.race([transport.createBidirectionalStream(), timeout]);
    unwanted.delete(transport);
    return new WebTransportSession(transport, stream, addressIndex);
  } catch (cause) {
    const isLocal = addresses.some((address) => LOCAL_ADDRESS.test(address));
    const isDenied = isLocal && (await isLocalNetworkDenied());
    throw new Error(isDenied ? "local-network-denied" : "no-answer", { cause });
  } finally {
    for (const transport of unwanted) {
      transport.close();
    }
  }
}

/** @returns {Promise<boolean>} */
async function isLocalNetworkDenied() {
  const queries = LOCAL_NETWORK_PERMISSIONS.map(async (name) => {
    return navigator.permissions.query({ name: /** @type {PermissionName} */ (name) });
  });
  const results = await Promise.allSettled(queries);
  return results.some((result) => result.status === "fulfilled" && result.value.state === "denied");
}

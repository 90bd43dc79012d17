// What a browser must have before the game is worth downloading, and what to do if it has not.

/** @typedef {{ title: string, advice: string }} MissingRequirement */

const INSTALLED_GAME = "The installed game can join by this same link.";

/** @returns {Promise<MissingRequirement | undefined>} */
export async function findMissingRequirement() {
  if (!window.isSecureContext) {
    return {
      title: "This page needs HTTPS",
      advice:
        "Browsers give 3D graphics and connections to games only to secure pages. Change " +
        "http:// to https:// at the start of the address, or ask the host for a link that " +
        "begins that way.",
    };
  }
  if (!navigator.gpu) {
    return {
      title: "This browser has no WebGPU",
      advice:
        "The game draws with WebGPU. Open this link in a recent Chrome or Edge, in Safari 26, " +
        "or in Firefox on Windows or a Mac. If it opened inside a chat app, choose " +
        `“Open in browser”.\n\n${INSTALLED_GAME}`,
    };
  }
  if (!(await navigator.gpu.requestAdapter())) {
    return {
      title: "WebGPU is turned off here",
      advice:
        "This browser has WebGPU, but not for this device's graphics. Turn on graphics " +
        "acceleration in its settings, update it and the graphics driver, and restart it. " +
        `Another browser may work too.\n\n${INSTALLED_GAME}`,
    };
  }
  return undefined;
}

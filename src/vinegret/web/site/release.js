// The files of this build. The page never asks for another's.

const built = JSON.parse(document.getElementById("release")?.textContent ?? "");

/** @type {Release} */
export const release = {
  ...built,
  cache: `vinegret ${new URL(".", location.href)} ${built.name}`,
  engine: Object.fromEntries(
    Object.entries(built.engine).map(([name, { url, size }]) => [
      name,
      { url: new URL(url, location.href).href, size },
    ]),
  ),
};

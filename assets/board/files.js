// Hands the person a file.

/** @param {{name: string, type: string, text: string} | undefined} file */
export function saveAs(file) {
  if (!file) return;
  const href = URL.createObjectURL(new Blob([file.text], { type: file.type }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// An app on an iPhone's home screen shows a download in place of the page, with no way back. So
// there the file is fetched, and handed to the share sheet, which can save it or print it.
"use strict";

{
  const FILE = /\.(pdf|csv|json|zip|xlsx)$/;
  let shown = null;

  function tell(notice) {
    shown?.remove();
    shown = notice;
    if (!notice) return;
    notice.append(element("button", { className: "button quiet dismiss", type: "button" }, "OK"));
    document.getElementById("toasts").append(notice);
  }

  function fileName(response) {
    const disposition = response.headers.get("Content-Disposition") ?? "";
    const encoded = disposition.match(/filename\*=utf-8''(.+)/i)?.[1];
    const name = encoded ? decodeURIComponent(encoded) : disposition.match(/filename="(.+)"/)?.[1];
    return name ?? new URL(response.url).pathname.match(/[^/]+\.\w+$/)?.[0];
  }

  async function fileIn(response) {
    const name = fileName(response);
    // Whoever is signed out is sent on to the sign-in page, which has no file name.
    if (!response.ok || !name) return null;
    const blob = await response.blob();
    return new File([blob], name, { type: blob.type.split(";")[0] });
  }

  async function share(file) {
    tell(null);
    try {
      await navigator.share({ files: [file] });
    } catch (error) {
      if (error.name === "AbortError") return;
      // Sharing must closely follow a tap, and the file may have taken too long for the first one.
      const again = element("button", { className: "button", type: "button", onclick: () => share(file) }, "Save or print");
      tell(statusOf("good", `${file.name} is ready. `, again));
    }
  }

  async function download(url) {
    const useSafari = () => tell(alertOf(`This app can't save that file. Open ${location.host} in Safari, and get it there.`));
    // There is no share sheet on plain HTTP.
    if (!navigator.canShare) return useSafari();
    tell(statusOf("", "Getting the file…"));
    try {
      const response = await fetch(url);
      // A large file's address first shows a page, which offers to make the file in the background.
      const isPage = response.ok && !response.redirected && response.headers.get("Content-Type").startsWith("text/html");
      if (isPage) return location.assign(url);
      const file = await fileIn(response);
      if (!file) return tell(alertOf("The site did not give that file. Reload this page, and try again."));
      // A large file is prepared on a page of its own.
      if (file.type === "text/html") return location.assign(url);
      return navigator.canShare({ files: [file] }) ? share(file) : useSafari();
    } catch {
      return tell(alertOf("No connection, so the file did not arrive. Try again."));
    }
  }

  document.addEventListener("click", (event) => {
    const link = navigator.standalone && !event.defaultPrevented && event.target.closest("a[href]");
    if (!link || link.origin !== location.origin) return;
    if (!link.hasAttribute("download") && !FILE.test(link.pathname)) return;
    event.preventDefault();
    download(link.href);
  });
}

// Streamlit puts a popover at the end of the page and leaves the focus behind. This takes it there, and back.

if (!document.body.dataset.popovers) {
  document.body.dataset.popovers = "watched";
  /** @type {Element | null} */
  let opener = null;
  new MutationObserver(() => {
    const popover = document.querySelector("[data-testid=stPopoverBody]");
    if (popover instanceof HTMLElement && !opener) {
      opener = document.activeElement;
      popover.tabIndex = -1;
      requestAnimationFrame(() => popover.focus());
    } else if (!popover && opener) {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
      opener = null;
    }
  }).observe(document.body, { childList: true, subtree: true });
}

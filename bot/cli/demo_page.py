"""Making SimCord's page follow the bot's replies.

The page only follows from its very bottom, and picking a slash command moves it off that. SimCord has no setting for
this, so a few lines are added to one of its scripts. A browser test pins the undocumented method that this relies on.
"""

from typing import Any

import simcord
from aiohttp import web

_FOLLOW = """
{
  const page = document.getElementById("channel-timeline"), list = document.getElementById("channel-message-list");
  let newest, said, nextFrame, framesLeft = 0;
  // The page puts its own position back until a reply's pictures have loaded, so one scroll is not enough.
  const FRAMES = 10;
  const follow = () => {
    if (!framesLeft) return;
    framesLeft = page.closest("[aria-busy=true]") ? FRAMES : framesLeft - 1;
    nextFrame = requestAnimationFrame(follow);
    page.scrollTo(0, page.scrollHeight);
    // A map, the notes and the notice of their pin can come below a card's buttons.
    const buttons = [...list.children].slice(-3).map((each) => each.querySelector(".component-button")).filter(Boolean);
    const last = buttons.pop();
    if (last && last.getBoundingClientRect().top < page.getBoundingClientRect().top + 100) {
      last.scrollIntoView({ block: "center" });
    }
  };
  for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    page?.addEventListener(gesture, () => { framesLeft = 0; }, { passive: true });
  }
  if (page && list) new MutationObserver(() => {
    const last = [...list.querySelectorAll("[data-message-id]")].pop(), id = BigInt(last?.dataset.messageId ?? 0);
    // A battle's card is often changed in place, while the notes above it grow.
    if (newest === undefined || id > newest || (id === newest && last?.textContent !== said)) {
      cancelAnimationFrame(nextFrame);
      [newest, said, framesLeft] = [id, last?.textContent, FRAMES];
      follow();
    }
  }).observe(list, { childList: true, subtree: true });
}
"""


def following(preview: simcord.Preview) -> simcord.Preview:
    """Call this before the preview is entered. Under a SimCord that is built otherwise, it does nothing."""
    server: Any = getattr(preview, "_server", None)
    serve = getattr(server, "_static", None)

    async def with_following(request: web.Request) -> web.Response:
        assert serve
        response: web.Response = await serve(request)
        if request.path == "/app.js":
            response.text = f"{response.text}{_FOLLOW}"
        return response

    if serve:
        server._static = with_following
    return preview

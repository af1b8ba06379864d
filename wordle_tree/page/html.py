"""Trees as one self-contained HTML page, or as the files of an app that works offline.

Both are put together from the files in assets/.
"""

import base64
import hashlib
import html
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from wordle_tree.game.tree import Tree
from wordle_tree.page.bundle import bundle
from wordle_tree.page.data import Day, page_data
from wordle_tree.page.notice import full_notice

APP_PAGE = "index.html"
GENERATOR_TAG = b'<meta name="generator" content="wordle-tree">'

_ASSETS = files("wordle_tree.page") / "assets"
_ICON_SIZES = (192, 512)
_APP_LINKS = (
    '<link rel="manifest" href="manifest.json">\n'
    '<link rel="icon" href="icon-192.png">\n'
    '<link rel="apple-touch-icon" href="icon-192.png">'
)
_MANIFEST = {
    "name": "wordle-tree",
    "short_name": "wordle-tree",
    "description": "The next guess for your game of Wordle",
    "start_url": APP_PAGE,
    "scope": "./",
    "display": "standalone",
    "background_color": "#f5f4ef",
    "theme_color": "#f5f4ef",
    "icons": [
        {
            "src": f"icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in _ICON_SIZES
    ],
}


def to_html(trees: Sequence[Tree], day: Day | None = None, *, is_app: bool = False) -> str:
    """The page for valid trees with words of one length. The player starts with the first."""
    style = asset_text("page.css")
    script = bundle("main.js", asset_text)
    data = page_data(trees, day)
    own_files = " 'self'" * is_app
    return Template(asset_text("page.html")).substitute(
        # The browser itself then refuses any request to another place, and any script but ours.
        policy=(
            f"default-src 'none'; img-src data:{own_files}; worker-src blob:{own_files}; "
            f"manifest-src 'self'; style-src '{_digest(style)}'; "
            f"script-src '{_digest(script)}' 'wasm-unsafe-eval'; "
            "base-uri 'none'; form-action 'none'"
        ),
        links=_APP_LINKS if is_app else '<link rel="icon" href="data:,">',
        title=html.escape(f"{data['name']} · wordle-tree"),
        style=style,
        notice=full_notice([tree.game for tree in trees], has_day=day is not None),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        solver=base64.b64encode((_ASSETS / "solver.wasm").read_bytes()).decode(),
        worker=bundle("worker.js", asset_text),
        script=script,
    )


def app_files(trees: Sequence[Tree], day: Day | None = None) -> dict[str, bytes]:
    """The app's files by name. The service worker is last, as a new one announces the others."""
    icons = [f"icon-{size}.png" for size in _ICON_SIZES]
    contents = {
        APP_PAGE: to_html(trees, day, is_app=True).encode(),
        "manifest.json": json.dumps(_MANIFEST, indent=2).encode(),
        **{name: (_ASSETS / name).read_bytes() for name in icons},
    }
    worker = Template(asset_text("offline.js")).safe_substitute(
        files=" ".join(contents),
        digest=hashlib.sha256(b"".join(contents.values())).hexdigest()[:16],
    )
    return contents | {"offline.js": worker.encode()}


def asset_text(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()

"""Trees as one self-contained HTML page, or as the files of an app that works offline.

Both are put together from the files in assets/.
"""

import base64
import hashlib
import html
import json
import re
from graphlib import TopologicalSorter
from importlib.resources import files
from string import Template

from wordle_tree.page.data import Contents, page_data
from wordle_tree.page.notice import full_notice

APP_PAGE = "index.html"
GENERATOR_TAG = b'<meta name="generator" content="wordle-tree">'

_ASSETS = files("wordle_tree.page") / "assets"
_IMPORT = re.compile(r'^import \{([^}]*)\} from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|const|class) (\w+)", re.MULTILINE)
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


def to_html(contents: Contents, *, is_app: bool = False) -> str:
    """The page for valid trees with words of one length. The player starts with the first."""
    style = asset_text("page.css")
    script = _bundle("main.js")
    data, games = page_data(contents), [tree.game for tree in contents.trees]
    names = ", ".join(dict.fromkeys(game.name for game in games))
    own_files = " 'self'" if is_app else ""
    return Template(asset_text("page.html")).substitute(
        # The browser itself then refuses any request to another place, and any script but ours.
        policy=(
            f"default-src 'none'; img-src data:{own_files}; worker-src blob:{own_files}; "
            f"manifest-src 'self'; style-src '{_digest(style)}'; "
            f"script-src '{_digest(script)}' 'wasm-unsafe-eval'; "
            "base-uri 'none'; form-action 'none'"
        ),
        links=_APP_LINKS if is_app else '<link rel="icon" href="data:,">',
        title=html.escape(f"{names} · wordle-tree"),
        style=style,
        notice=full_notice(games, has_day=contents.day is not None),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        solver=base64.b64encode((_ASSETS / "solver.wasm").read_bytes()).decode(),
        worker=_bundle("worker.js"),
        script=script,
    )


def app_files(contents: Contents) -> dict[str, bytes]:
    """The app's files by name. The service worker is last, as a new one announces the others."""
    icons = [f"icon-{size}.png" for size in _ICON_SIZES]
    by_name = {
        APP_PAGE: to_html(contents, is_app=True).encode(),
        "manifest.json": json.dumps(_MANIFEST, indent=2).encode(),
        **{name: (_ASSETS / name).read_bytes() for name in icons},
    }
    worker = Template(asset_text("offline.js")).safe_substitute(
        files=" ".join(by_name),
        digest=hashlib.sha256(b"".join(by_name.values())).hexdigest()[:16],
    )
    return by_name | {"offline.js": worker.encode()}


def asset_text(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _bundle(entry: str) -> str:
    """Join an ES module and its imports into one script, since modules cannot run from a file.

    Only the forms that eslint.config.js allows are handled: named imports, and exported
    declarations. Each module keeps its own scope, and runs after those that it imports.
    """
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = [source for _, source in _IMPORT.findall(asset_text(name))]
            waiting += imports[name]
    script = '"use strict";\nconst modules = {};\n'
    for name in TopologicalSorter(imports).static_order():
        source = asset_text(name)
        exported = ", ".join(each for _, each in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1 \2", _IMPORT.sub(r'const {\1} = modules["\2"];', source))
        script += f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'
    return script


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()

"""The style sheets and the scripts, which need no link."""

from pathlib import Path

from edad.cli.web.rendering import template

MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
_STATIC = Path(__file__).parent / "static"


def static_files(language: str) -> dict[str, str]:
    """`web.css` holds what the offline pages share, the live pages' own, then each place's."""
    files = {file.name: file.read_text("utf-8") for file in sorted(_STATIC.iterdir())}
    shared = [template(f"{name}.css", language).render() for name in ("base", "report", "scene")]
    places = [text for name, text in files.items() if name.endswith(".css") and name != "web.css"]
    return files | {"web.css": "\n".join([*shared, files["web.css"], *places])}

"""What every check returns, and how it shows in a notebook."""

import html
import textwrap
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NOT_ATTEMPTED = "Not attempted yet. Replace each ... with your answer, then run the cell again."
_HINTS = tomllib.loads(files("pathlab.coach").joinpath("hints.toml").read_text(encoding="utf-8"))


@dataclass(repr=False, eq=False, kw_only=True)
class Report:
    """A verdict in words, and often a picture. It is truthy when it has ``passed``.

    ``attempted`` is False for an answer that is still blank. ``draw``, if there is a picture,
    returns it as a new matplotlib Figure. ``credit`` is the `score` if it has not passed.
    """

    passed: bool
    text: str
    attempted: bool = True
    draw: "Callable[[], Figure] | None" = None
    caption: str = ""
    credit: float = 0.0

    @property
    def score(self) -> float:
        """A mark from 0 to 1, which is 1 only for a pass."""
        return 1.0 if self.passed else round(self.credit, 2)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = self.text.split("\n")  # an indented line is code or a map, and is kept whole
        return "\n".join(s if s.startswith("    ") else textwrap.fill(s, 92) for s in lines)

    def _ipython_display_(self) -> None:
        # Two outputs, since a front end shows one form of each and the text must stay comparable.
        from IPython import display

        show: Any = display.display
        colour = "#009e73" if self.passed else "#d55e00" if self.attempted else "#999999"
        style = f"border-left:4px solid {colour};padding:4px 10px;white-space:pre-wrap"
        style += ";word-break:normal"  # JupyterLab would break lines in the middle of a word
        page = f'<pre class="tex2jax_ignore mathjax_ignore" style="{style}">'
        page += f"{html.escape(self.text)}</pre>"
        show({"text/plain": repr(self), "text/html": page}, raw=True)
        if self.draw:
            from pathlab.plot.notebook import figure_png

            png, about = figure_png(self.draw())
            image: Any = display.Image
            show(image(png, width=about["width"], height=about["height"], alt=self.caption))


class Cause(NamedTuple):
    """A key of hints.toml, the details that its text needs, and any evidence on the map shown."""

    name: str
    details: dict[str, str] = {}
    seen: str = ""

    @property
    def hint(self) -> str:
        return hint(self.name, **self.details)


def hint(cause: str, /, **details: Any) -> str:
    """Return the teacher's words on a cause, from hints.toml."""
    return " ".join(_HINTS[cause].split()).format(**details)

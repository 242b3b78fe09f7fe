"""The kinds of repository. Each is a module that sets LAYOUT."""

from .. import seams
from .base import Layout

LAYOUTS: dict[str, Layout] = seams.find(__name__, __path__, "LAYOUT")

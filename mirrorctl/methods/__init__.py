"""The ways to fetch a repository. Each is a module that sets METHOD."""

from .. import seams
from .base import Method

METHODS: dict[str, type[Method]] = seams.find(__name__, __path__, "METHOD")

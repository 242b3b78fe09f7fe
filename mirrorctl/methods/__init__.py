"""The ways to fetch a repository. Each is one Method."""

from .base import Method
from .ftpsync import Ftpsync
from .rsync import Rsync

METHODS: dict[str, type[Method]] = {"rsync": Rsync, "ftpsync": Ftpsync}

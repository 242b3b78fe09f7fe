"""The kinds of repository. Each is one Layout."""

from .apt import Apt
from .base import Layout
from .pacman import Pacman
from .plain import Plain
from .rpm import Rpm

LAYOUTS: dict[str, Layout] = {"apt": Apt(), "rpm": Rpm(), "pacman": Pacman(), "plain": Plain()}

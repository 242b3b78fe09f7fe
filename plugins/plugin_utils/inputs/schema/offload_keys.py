"""The keys of an entry in mirror_offload."""

from .. import addresses, kinds
from ..setting import Kind, Setting

path = Setting("path", kinds.URL_PATH, None, "Requests under this path go to the application. Required.")
backend = Setting(
    "backend",
    Kind("URL", addresses.backend, "str"),
    None,
    "The application's own URL. A path in it takes the place of `path`. Required.",
)
root = Setting("root", kinds.TREE, None, "The only folder that it may send from. Required.")

ALL = [each for each in list(globals().values()) if isinstance(each, Setting)]

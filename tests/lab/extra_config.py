"""What an operator might write in each web server's own language."""

from typing import NamedTuple


class Lines(NamedTuple):
    adds_header: str
    unknown_directive: str
    includes: str  # a file, which goes in place of {}


LINES = {
    "apache": Lines('Header set X-Own "{ yes }"', "NoSuchDirective On", "Include {}"),
    "lighttpd": Lines('setenv.add-response-header = ("X-Own" => "{ yes }")', 'no.such-key = "on"', 'include "{}"'),
    "nginx": Lines('add_header X-Own "{ yes }";', "no_such_directive on;", "include {};"),
}

"""File names that have broken mirrors."""

NAMES = [
    *("with space", " leading", "trailing ", "plus+sign", "tilde~1", "colon:1", "percent%20", "100%", "amp&ersand"),
    *("hash#tag", "#comment", ";comment", "quest?ion", "star*", "[bracket]", "{brace}", "back\\slash", "\\#012"),
    *("quote'\"", "$(dollar)", "<b>", "-dash", "a|b", "a -> b", "café", "日本語", "cafe\u0301", ".hidden", "x" * 255),
    *("page.php", "page.cgi", "archive.tar.gz", "dir with space/Upper", "dir with space/upper"),
]
# HTTP servers refuse control characters and bytes that are not UTF-8, and FTP can't ask for a line end.
ONLY_OVER_RSYNC = ["new\nline", "tab\tand\rreturn", "latin\udce9", "\x1b[31m"]
# What rsync and NFS leave in a tree while they work.
WORK_FILES = [".~tmp~/a.deb", ".rsync-partial/a.deb", ".a.deb.Qx81aB", ".nfs000000000123abcd00000001"]

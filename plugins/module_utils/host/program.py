"""Install a Python package whole. Its name is a link, which one rename moves to the new version."""

import shutil
import tempfile
from pathlib import Path

from .system import run


def install(link: Path, files: dict[str, str], *, dry_run: bool) -> bool:
    """Return whether it differed."""
    present = (path for path in link.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    if {str(path.relative_to(link)): path.read_text("utf-8", "replace") for path in present} == files:
        return False
    if dry_run:
        return True
    link.parent.mkdir(parents=True, exist_ok=True)
    version, previous = Path(tempfile.mkdtemp(prefix=f"{link.name}-", dir=link.parent)), link.resolve()
    version.chmod(0o755)
    for name, text in files.items():
        (version / name).parent.mkdir(parents=True, exist_ok=True)
        (version / name).write_text(text, encoding="utf-8")
    run("/usr/bin/python3", "-m", "compileall", "-q", str(version))  # Its users may not write there.
    run("sync", "--file-system", str(version))
    draft = version.with_name(f"{version.name}.link")
    draft.symlink_to(version.name)
    if link.is_dir() and not link.is_symlink():
        shutil.rmtree(link)
    draft.replace(link)
    # A sync that is running keeps the version before this one.
    for old in set(link.parent.resolve().glob(f"{link.name}-*")) - {version.resolve(), previous}:
        run("rm", "-rf", str(old))
    return True

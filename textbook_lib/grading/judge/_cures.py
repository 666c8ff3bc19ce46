"""What to do when bubblewrap cannot make a sandbox, for the system that this is."""

import sys
from contextlib import suppress
from pathlib import Path

_APPARMOR = """\
Ubuntu lets bubblewrap work only under its AppArmor profile. An administrator adds that once:
    apt-get install apparmor-profiles
    cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"""
_DOCKER = """\
This container forbids namespaces, or a /proc of their own. Grade outside it, or start it with:
    --security-opt seccomp=unconfined --security-opt apparmor=unconfined \
--security-opt systempaths=unconfined
and grade in it as a user other than root."""
_PODMAN = """\
This container forbids namespaces, or a /proc of their own. Grade outside it, or start it with:
    --security-opt unmask=ALL --security-opt label=disable"""
_SWITCHES = {"kernel.unprivileged_userns_clone": 1, "user.max_user_namespaces": 10000}


def when_missing() -> str:
    if sys.platform == "linux":
        return "Have an administrator install it: 'apt-get install bubblewrap' (or dnf)."
    return "It runs only on Linux."


def when_refused(complaint: str, root: Path = Path("/")) -> str:
    def setting(name: str) -> str:
        with suppress(OSError):
            return (root / "proc/sys" / name.replace(".", "/")).read_text().strip()
        return ""

    if "Unknown option" in complaint:
        return "This bubblewrap is too old. Have an administrator install version 0.5 or later."
    if (root / ".dockerenv").exists():
        return _DOCKER
    if (root / "run/.containerenv").exists():
        return _PODMAN
    for name, value in _SWITCHES.items():
        if setting(name) == "0":
            return (
                "This system forbids user namespaces. An administrator allows them with:\n"
                f"    sysctl -w {name}={value}"
            )
    if setting("kernel.apparmor_restrict_unprivileged_userns") == "1":
        return _APPARMOR
    return "Ask an administrator to allow user namespaces, and show them the line above."

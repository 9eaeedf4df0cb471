"""Where a link fits, in characters."""

from rulebook.strings import Words

QR_CODE = 1_700  # 137 modules a side: a denser code can't be scanned off a phone's screen
DISCORD = 2_000
TELEGRAM = 4_096
_SITE = 150  # room for the site's own address, which only the page knows


def fits(path: str, limit: int) -> bool:
    """An empty path stands for a link that was too long to make."""
    return 0 < len(path) <= limit - _SITE


def advice(words: Words, path: str) -> str:
    """For a link that is too long for a QR code."""
    if fits(path, TELEGRAM):
        return words(f"sending.too_long_for_{'qr' if fits(path, DISCORD) else 'discord'}")
    return words(f"sending.too_long_for_{'chat' if path else 'link'}")

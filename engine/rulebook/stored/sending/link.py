"""An envelope as the fragment of a link, which a browser never sends to a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

from rulebook.errors import DataError
from rulebook.stored.campaign import Table
from rulebook.stored.reading import write_json
from rulebook.stored.sending.envelope import Envelope, as_data, from_file

MARK = "#data="
LONGEST = 100_000
MOST_UNPACKED_MB = 2


def as_fragment(envelope: Envelope) -> str:
    content = write_json(as_data(envelope)).encode(errors="replace")
    packed = urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    if len(packed) > LONGEST or len(content) > MOST_UNPACKED_MB * 2**20:
        raise DataError("too_much_for_a_link")
    return f"{MARK}{packed}"


def from_text(text: str, kinds: Mapping[str, type[Table]]) -> Envelope:
    """Read a link, whatever a chat has put around it."""
    found = re.search(rf"{MARK}([\w-]*)", text, re.ASCII)
    if found is None:
        raise DataError("not_a_link")
    packed, limit = found[1], MOST_UNPACKED_MB * 2**20
    if len(packed) > LONGEST:
        raise DataError("link_too_large", limit=MOST_UNPACKED_MB)
    unpacker = zlib.decompressobj()
    try:
        whole = packed[:-1] if len(packed) % 4 == 1 else packed  # a lone letter is no byte
        content = unpacker.decompress(urlsafe_b64decode(whole + "=="), limit + 1)
    except zlib.error:
        raise DataError("link_altered") from None
    if len(content) > limit:
        raise DataError("link_too_large", limit=MOST_UNPACKED_MB)
    if not unpacker.eof:
        raise DataError("link_cut_off")
    return from_file(content, kinds)

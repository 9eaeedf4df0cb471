"""The request `live`: the page brings letters and news of its relays, and takes letters away."""

from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.sharing.live.seats import Guest, Host, Reach
from rulebook.stored.codec import load
from rulebook.view.call import Call
from rulebook.view.live import hosting, roles, visiting
from rulebook.view.live.post import Post
from rulebook.view.roller import log

Message = dict[str, Any]


def answer(call: Call[Any], message: Message) -> Message:
    """`listen` says whom to be connected to. Without it the page hangs up."""
    library, key = call.library, call.key
    try:
        is_open = key == message["key"] and not library.read(key).deleted
    except RulesError:
        is_open = False
    if not is_open:
        return {}
    role = roles.found(call, Host) or roles.found(call, Guest)
    if role is None or (isinstance(role, Host) and role.has_ended and message["is_delivered"]):
        roles.forget(library, key, call.tap)
        return {}
    roles.mark(library, key, call.tap, is_live=True)
    reach = load(Reach, message["reach"])
    known = [s.device for s in role.seats] if isinstance(role, Host) else [role.address.gm]
    if not reach.device:  # a new page asks before it has connected
        reach = replace(role.reach, relays={})
    present = tuple(each for each in known if each in reach.present)
    roles.keep(call, role, reach=replace(reach, present=present))

    post = Post(call, message["inbox"], is_fresh=message["is_fresh"])
    (hosting if isinstance(role, Host) else visiting).exchange(post)
    post.close()
    log.finish(call, call.tap)
    carried = {"outbox": post.outbox, "unfinished": post.unfinished, "has_more": post.has_more}
    if isinstance(role, Host):
        listen = {"gm": "", "relays": role.relays, "table_key": role.table_key}
        return {**carried, "listen": listen, "is_ending": role.has_ended}
    guest, address = roles.guest(call), role.address
    listen = {"gm": address.gm, "relays": address.relays, "table_key": guest.told.table_key}
    if guest.told.standing.is_over:
        return {}
    return {**carried, "listen": listen, "is_understood": not guest.needs_update}

"""`rulebook relay`: nostr-sdk's relay, at its stock limits, for a group that wants its own."""

import asyncio
from pathlib import Path


async def serve(host: str, port: int, folder: Path) -> None:
    import nostr_sdk  # an extra of its own

    nostr_sdk.uniffi_set_event_loop(asyncio.get_running_loop())  # or it stays silent
    database = await nostr_sdk.NostrLmdb.open(str(folder))
    relay = nostr_sdk.LocalRelayBuilder().addr(host).port(port).database(database).build()
    await relay.run()
    print(f"The relay is at {await relay.url()}, and keeps its letters in {folder}", flush=True)
    await asyncio.Event().wait()

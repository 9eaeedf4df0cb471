"""What Apple's devices need, with their ways acted out in Chromium."""

import pytest

# A Mac and an iPad give a worker the same platform. FB 14 is wasm-GC's `ref.test`.
AS_ON_A_MAC = """Object.defineProperty(navigator, "platform", { value: "MacIntel" });
self.compiled = 0;
{
    const look = (source) => {
        const bytes = new Uint8Array(source);
        if (bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14)) self.compiled++;
        return source;
    };
    const { Module, compile } = WebAssembly;
    WebAssembly.compile = (source) => compile(look(source));
    WebAssembly.Module = new Proxy(Module, { construct: (_, [code]) => new Module(look(code)) });
}
"""
REFUSES_ONCE = """window.locks = [];
navigator.wakeLock.request = async () => {
    locks.push({ release() { this.released = true; this.onrelease?.(); } });
    if (locks.length === 1) throw new DOMException("", "NotAllowedError");
    return locks.at(-1);
};"""


@pytest.mark.parametrize(("touch_points", "uses_wasm_gc"), [(5, False), (0, True)])
def test_an_ipad_is_spared_the_code_that_crashes_it(new_reader, server, touch_points, uses_wasm_gc):
    reader = new_reader(service_workers="block")
    (worker,) = server.site.glob("assets/*/js/workers/worker.js")
    script = AS_ON_A_MAC + worker.read_text("utf-8")
    reader.context.route(
        "**/worker.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    reader.context.add_init_script(
        f"""if (self.document)
            Object.defineProperty(navigator, "maxTouchPoints", {{ value: {touch_points} }})"""
    )
    assert reader.open("ddj/checks/").worker.evaluate("compiled > 0") == uses_wasm_gc


def test_a_wake_lock_that_is_refused_or_taken_back_is_asked_for_at_the_next_tap(reader):
    page = reader.open("ddj/sheet/").page
    reader.tap(reader.tool("ddj.character"), "sheet.try_sample")
    page.locator("[data-keep-awake]").dispatch_event("click")
    reader.context.add_init_script(REFUSES_ONCE)
    reader.reload()
    reader.settle()

    def held_after_a_tap():
        page.locator(".bar b").click()
        return page.evaluate("locks.slice(1).map((lock) => !lock.released)")

    assert held_after_a_tap() == held_after_a_tap() == [True]
    page.evaluate("locks[1].release()")
    assert held_after_a_tap() == [False, True]
    page.locator("[data-keep-awake]").dispatch_event("click")
    assert held_after_a_tap() == [False, False]

// The page's own transport, for any number of devices: one JSON command a line in, one answer out.
import { createInterface } from "node:readline";
import { newSecret, Seal } from "../../docs/assets/js/live/sealing.js";
import { Transport } from "../../docs/assets/js/live/transport.js";

const relays = process.argv.slice(2);
const devices = new Map();
const frames = [];

// A device's first frame says whose letters it listens for, which tells whose socket it is.
globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => this.note(data, false));
  }
  send(data) {
    this.device ??= JSON.parse(data)[2]["#d"][0];
    this.note(data, true);
    super.send(data);
  }
  note(data, isSent) {
    frames.push({ device: this.device, relay: this.url, isSent, data, time: Date.now() });
  }
};

function connected(key, gm) {
  const device = devices.get(key);
  device.transport ??= new Transport({
    secret: device.secret,
    gm,
    relays,
    stamp: device.stamp,
    stamped: (stamp) => Object.assign(device, { stamp }),
    deliver: (from, text) => Object.assign(device.came, { [from]: text }),
    changed() {},
  });
  return device.transport;
}

const commands = {
  attach() {
    const secret = newSecret();
    const key = new Seal(secret).device;
    devices.set(key, { secret, stamp: 0, came: {} });
    return key;
  },
  send(key, gm, letters, tableKey) {
    connected(key, gm).useTableKey(tableKey);
    connected(key, gm).post(letters);
  },
  fetch(key, gm, tableKey) {
    connected(key, gm).useTableKey(tableKey);
    connected(key, gm).giveReceipt();
    return devices.get(key).came;
  },
  sleep(key) {
    devices.get(key).transport?.close();
    Object.assign(devices.get(key), { transport: null, came: {} });
  },
  states: (key) => devices.get(key).transport.relays.map(({ state }) => state),
  isDelivered: (key) => devices.get(key).transport.isDelivered,
  frames: () => frames.splice(0),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  console.log(JSON.stringify(commands[name](...given) ?? null));
}
process.exit();

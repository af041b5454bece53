// A bad network for UDP on loopback, since ENet has no simulator of its own.
const dgram = require("node:dgram");
const { once } = require("node:events");

async function openUdp() {
    const socket = dgram.createSocket("udp4").bind(0, "127.0.0.1");
    await once(socket, "listening");
    return socket;
}

/** Carries one client's packets to `serverPort` and back. Times are milliseconds; `latency` is the
 *  round trip. Resolves to the port for the client. */
async function relay(serverPort, { latency, jitter = 0, loss = 0 }, signal) {
    const [near, far] = [await openUdp(), await openUdp()];
    const carry = (packet, socket, port) => {
        const send = () => signal.aborted || socket.send(packet, port, "127.0.0.1");
        if (Math.random() >= loss) {
            setTimeout(send, latency / 2 + jitter * Math.random());
        }
    };
    near.once("message", (_, client) => far.on("message", (p) => carry(p, near, client.port)));
    near.on("message", (packet) => carry(packet, far, serverPort));
    signal.addEventListener("abort", () => [near, far].forEach((socket) => socket.close()));
    return near.address().port;
}

module.exports = { openUdp, relay };

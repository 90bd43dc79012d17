// A computer behind a home router, as two network namespaces. The tests' own is their internet.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";

const FIREWALL = `table ip router {
  chain input { type filter hook input priority 0; iifname wan drop; }
  chain nat { type nat hook postrouting priority 100; oifname wan masquerade; }
}`;

async function createNamespace(test) {
  const holder = spawn("unshare", ["--net", "sh", "-c", "echo up && exec sleep 900"]);
  test.after(() => holder.kill("SIGKILL"));
  await once(holder.stdout, "data");
  return { pid: holder.pid, prefix: ["nsenter", "--net", `--target=${holder.pid}`] };
}

function run(prefix, script) {
  const [program, ...args] = [...prefix, "sh", "-ec", script];
  execFileSync(program, args);
}

/** Returns the words that run a program on the computer, when they are put before it. */
export async function createHomeNetwork(test) {
  const router = await createNamespace(test);
  const computer = await createNamespace(test);
  run(
    [],
    `ip link add street type veth peer name wan netns ${router.pid}
    ip address add 11.0.1.1/24 dev street
    ip link set street addrgenmode none up`,
  );
  run(
    router.prefix,
    `ip link add lan type veth peer name lan netns ${computer.pid}
    ip address add 11.0.1.2/24 dev wan && ip link set wan up
    ip address add 192.168.1.1/24 dev lan && ip link set lan up
    ip route add default via 11.0.1.1
    echo 1 >/proc/sys/net/ipv4/ip_forward
    nft '${FIREWALL}'`,
  );
  run(
    computer.prefix,
    `ip link set lo up
    ip address add 192.168.1.5/24 dev lan && ip link set lan up
    ip route add default via 192.168.1.1`,
  );
  return computer.prefix;
}

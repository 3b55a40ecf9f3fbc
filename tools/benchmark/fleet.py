"""Makes a fleet of any size from the samples.

A fleet is made of sites. Each is one sample with host names, addresses and ids of its own, so that
its hosts find each other and no others. Three in ten hosts leak sockets, two in ten take part in an
incident of several hosts, one host alone leaks threads, and the rest are healthy.
"""

import gzip
import re
import subprocess
import tempfile
from functools import cache
from itertools import chain, cycle
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"

HOSTS = {
    "expired-ticket": ["reports1", "batch2"],
    "healthy": ["web3"],
    "healthy-batch": ["etl3"],
    "healthy-db": ["acct-a", "pgmain"],
    "http-leak": ["ship-01", "rates-01"],
    "jdbc-leak": ["orders1", "pg1"],
    "partition": ["dispatch1", "dispatch2", "zk1"],
    "socket-leak": ["lake4"],
    "split-brain": ["grid-a", "grid-b", "grid-c"],
    "thread-limit": ["hooks-2"],
}
# Each row is ten hosts.
ROWS = [
    ["socket-leak"] * 3 + ["healthy", "healthy", "healthy-batch", "healthy-batch", "partition"],
    ["socket-leak"] * 3 + ["healthy", "healthy-batch", "healthy-db", "split-brain"],
    ["socket-leak"] * 3 + ["healthy", "healthy", "healthy-batch", "healthy-db", "jdbc-leak"],
    ["socket-leak"] * 3 + ["healthy", "healthy", "healthy-batch", "healthy-db", "expired-ticket"],
    ["socket-leak"] * 3 + ["healthy"] * 3 + ["healthy-batch"] * 4,
]

PRIVATE_ADDRESS = re.compile(rb"\b(?:10\.\d+|172\.19|192\.168)\.\d+\.\d+\b")
# The leading digits of a JVM's thread address and of a ZooKeeper session id.
ID_START = re.compile(rb'(tid=0x|"jvm_fingerprint":"0x|\b0x1(?=\w{14}\b))[0-9a-f]{4}')


@cache
def evidence_of(sample: str, host: str) -> dict[str, bytes]:
    """One host's files in a sample, uncompressed, by their paths below the host's folder."""
    files = {}
    for path in sorted((SAMPLES / sample).rglob("*")):
        name = str(path.relative_to(SAMPLES / sample))
        if path.is_file() and (host in name or len(HOSTS[sample]) == 1):
            data = path.read_bytes()
            data = gzip.decompress(data) if name.endswith(".gz") else data
            files[name.removeprefix(host + "/").removesuffix(".gz")] = data
    return files


@cache
def addresses_in(sample: str) -> list[bytes]:
    texts = (data for host in HOSTS[sample] for data in evidence_of(sample, host).values())
    return sorted({address for data in texts for address in PRIVATE_ADDRESS.findall(data)})


def moved(data: bytes, sample: str, site: int) -> bytes:
    """The sample's text as that site would have written it."""
    for host in HOSTS[sample]:
        data = data.replace(host.encode(), f"{host}-s{site}".encode())
    network = b"10.%d.%d." % divmod(site, 256)
    addresses = {old: network + b"%d" % new for new, old in enumerate(addresses_in(sample), 1)}
    data = PRIVATE_ADDRESS.sub(lambda found: addresses.get(found[0], found[0]), data)
    return ID_START.sub(lambda found: found[1] + b"%04x" % site, data)


def plan(hosts: int) -> list[tuple[str, int, str]]:
    """The sample, the site and the host's name in the sample, for each host of a fleet."""
    fleet: list[tuple[str, int, str]] = []
    for site, sample in enumerate(chain(["thread-limit"], cycle(chain(*ROWS)))):
        if len(fleet) >= hosts:
            break
        if len(fleet) + len(HOSTS[sample]) <= hosts:
            fleet += [(sample, site, host) for host in HOSTS[sample]]
    return fleet


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def make_evidence(folder: Path, hosts: int) -> list[Path]:
    """Writes each host's raw files to a folder of its own, and returns the folders."""
    folders = []
    for sample, site, host in plan(hosts):
        folders.append(folder / f"{host}-s{site}")
        write_files(folders[-1], {
            moved(name.encode(), sample, site).decode(): moved(data, sample, site)
            for name, data in evidence_of(sample, host).items()})
    return folders


@cache
def facts_of(diag: Path, sample: str, host: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch, host), evidence_of(sample, host))
        command = [str(diag.resolve()), "extract", host]
        return subprocess.run(command, cwd=scratch, check=True, capture_output=True).stdout


def make_fleet(diag: Path, folder: Path, hosts: int) -> list[Path]:
    """Writes a facts file for each host, and returns them.

    Each host of a sample is extracted once; its facts are then moved to every site that needs them.
    """
    files = {
        f"{host}-s{site}.facts.json": moved(facts_of(diag, sample, host), sample, site)
        for sample, site, host in plan(hosts)}
    write_files(folder, files)
    return [folder / name for name in files]

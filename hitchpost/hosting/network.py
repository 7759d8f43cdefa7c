"""Where the server listens, and the addresses at which people reach it."""

import socket
from ipaddress import ip_address

import psutil
from django.core.management import CommandError


def listening_socket(host: str, port: int) -> socket.socket:
    """Open the socket that every web worker takes its connections from."""
    try:
        return socket.create_server(
            (host, port),
            backlog=1024,
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]  # Python adds the address again.
        raise CommandError(
            f"cannot listen on {host}, port {port} ({reason}). "
            "Choose another with --port or --host."
        ) from error


def own_address(address: str) -> str:
    """Return where this machine reaches a server that listens on `address`."""
    if ip_address(address).is_unspecified:
        return "::1" if ":" in address else "127.0.0.1"
    return address


def shared_addresses(address: str) -> list[str]:
    """Return where other machines reach a server that listens on `address`, the likeliest first."""
    if not ip_address(address).is_unspecified:
        return [] if ip_address(address).is_loopback else [address]
    connected = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    found = [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in connected and each.family == socket.AF_INET
    ]
    shared = [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]
    # A computer is number 1 in the networks that it makes for Docker and virtual machines.
    return sorted(shared, key=lambda ip: (ip.endswith(".1"), not ip.startswith("192.168.")))


def site_url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

"""Where the server listens, and the addresses at which people reach it."""

import socket
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError


def listening_socket(host: str, port: int) -> socket.socket:
    """Open the socket that every web worker takes its connections from."""
    try:
        return socket.create_server(
            (host, port),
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
    """Return where other machines reach a server that listens on every network."""
    if not ip_address(address).is_unspecified:
        return []
    found = [
        ip_address(str(ip.ip)) for nic in ifaddr.get_adapters() for ip in nic.ips if ip.is_IPv4
    ]
    return [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]


def site_url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

"""Where the server listens, and the addresses at which people reach it."""

import os
import socket
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError


def claim(host: str, port: int) -> tuple[str, int]:
    """Check that the port is free, and give the numeric address and port to listen on."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # granian shares ports, so left alone it would split the visitors with another server.
    try:
        with socket.socket(family) as probe:
            if os.name == "posix":  # so that a restart need not wait for old connections to expire
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
            address, port = probe.getsockname()[:2]
    except OSError as error:
        raise CommandError(
            f"cannot listen on {host}, port {port} ({error.strerror}). "
            "Choose another with --port or --host."
        ) from error
    return address, port


def own_address(address: str) -> str:
    """How this machine reaches a server that listens on `address`."""
    if ip_address(address).is_unspecified:
        return "::1" if ":" in address else "127.0.0.1"
    return address


def shared_addresses(address: str) -> list[str]:
    """How other machines do, when the server listens on every network."""
    if not ip_address(address).is_unspecified:
        return []
    found = [
        ip_address(str(ip.ip)) for nic in ifaddr.get_adapters() for ip in nic.ips if ip.is_IPv4
    ]
    return [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]


def url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def is_listening(address: str, port: int) -> bool:
    try:
        with socket.create_connection((own_address(address), port), timeout=1):
            return True
    except OSError:
        return False

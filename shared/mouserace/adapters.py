"""This machine's IP addresses."""

from ipaddress import ip_address

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vbox", "utun", "vmware", "virtualbox", "hyper-v")


def own_addresses() -> list[str]:
    """Every one, with those that a guest is likeliest to reach first."""
    is_virtual = {
        ip.ip if isinstance(ip.ip, str) else ip.ip[0]: adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    }
    return sorted(is_virtual, key=lambda address: (is_virtual[address], ip_address(address).is_link_local))


def lan_addresses() -> list[str]:
    return list(filter(is_on_a_lan, own_addresses()))


def is_on_a_lan(address: str) -> bool:
    """Discovery uses IPv4 only."""
    return ip_address(address).version == 4 and not ip_address(address).is_loopback

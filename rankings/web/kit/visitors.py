"""Who a request comes from, as far as limits are concerned."""

from ipaddress import ip_network

from django.http import HttpRequest


def visitor(request: HttpRequest) -> str:
    """One IPv6 subscriber holds a whole /64."""
    address = ip_network(request.META.get("REMOTE_ADDR") or "0.0.0.0")
    is_ipv6 = address.version == 6 and not getattr(address.network_address, "ipv4_mapped", None)
    return str(address.supernet(new_prefix=64) if is_ipv6 else address)

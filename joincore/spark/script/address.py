IPV4_START = 0xFFFF << 32  # IPv6 maps the older addresses from here on.


def as_address(text: str) -> int | None:
    """Returns an IP address's place among all."""
    if text.count(".") != 3 and text.count(":") < 2:
        return None
    try:
        address = ip_address(text.strip(SPACE))
    except ValueError:
        return None
    return int(address) + (IPV4_START if address.version == 4 else 0)

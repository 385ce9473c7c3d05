# A currency is a set of bits, one for each entry, as ¥ may be the yen or the yuan. 0 is none. ¤ also stands for unlisted signs.
#currencies
CURRENCIES = {spelling: sum(1 << i for i, others in enumerate(CURRENCY_SPELLINGS) if spelling in others)
              for spellings in CURRENCY_SPELLINGS for spelling in spellings}


def shared_currency(currencies: Iterable[int]) -> int:
    """Returns what all the currencies may stand for. It is 0 if they clash."""
    shared = -1
    for currency in currencies:
        shared &= currency or -1
    return shared


def currency_codes(currencies: Iterable[int]) -> str:
    codes = ["/".join(spellings[0] for i, spellings in enumerate(CURRENCY_SPELLINGS) if currency >> i & 1) for currency in currencies]
    return " and ".join(sorted(set(codes) - {""}))
#if compare|ordering|add


def clashes(one: Column, other: Column) -> Column:
    return (one != 0) & (other != 0) & (one.bitwiseAND(other) == 0)
#end

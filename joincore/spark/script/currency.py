# A currency is a set of bits, one for each entry, as ¥ may be the yen or the yuan. 0 is none. ¤ also stands for unlisted signs.
CURRENCY_SPELLINGS = [spellings.split() for spellings in """
    USD $ US$ ＄ ﹩, EUR €, GBP £ ￡ ₤, JPY ¥ ￥ JP¥ 円, CNY ¥ ￥ CN¥ RMB 元, CHF Fr., INR ₹ ₨ Rs Rs., PKR ₨ Rs Rs.,
    SEK kr kr. Kr Kr., NOK kr kr. Kr Kr., DKK kr kr. Kr Kr., ISK kr kr. Kr Kr.,
    AUD A$ AU$, CAD C$ CA$, HKD HK$, MXN MX$, TWD NT$ 元, NZD NZ$, BRL R$, SGD S$,
    IDR Rp Rp., PLN zł, CZK Kč, RON lei, RUB ₽ руб руб., UAH ₴ грн грн., BGN лв лв., KRW ₩ ￦ 원,
    ILS ₪, NGN ₦, PHP ₱, THB ฿, TRY ₺, VND ₫, BDT ৳, SAR ﷼, AED, ARS, CLP, COP, EGP, HUF, KES, MYR, ZAR,
    ₿, ₸, ₾, ₼, ֏, ₮, ₭, ₲, ₡, ₵, ៛, ؋, ¤""".split(",")]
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
#if compare|ordering


def clashes(one: Column, other: Column) -> Column:
    return (one != 0) & (other != 0) & (one.bitwiseAND(other) == 0)
#end

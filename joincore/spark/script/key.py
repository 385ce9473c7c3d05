#if !exact
SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


#if date
def compared(text: str, order: str | None) -> str:
#else
def compared(text: str) -> str:
#end
    """Returns the hidden copy of a key cell."""
    text = text.strip(SPACE)
#if date
    if day := as_day(text, order)[0]:
        return day
#end
#if number
    if number := as_number(text):
        return number
#end
#if ignore-case
    text = unicodedata.normalize("NFD", text).casefold()
#end
#if collapse-space
    text = re.sub(f"[{SPACE}]+", " ", text)
#end
    return unicodedata.normalize("NFC", text)
#end

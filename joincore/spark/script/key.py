#if ignore-accents
ACCENTS = re.compile("[\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u065f\u0670"
                     "\u1ab0-\u1ace\u1dc0-\u1dff\u20d0-\u20f0\ufe20-\ufe2f]")
UNSTRUCK = str.maketrans("ŁłØøĐđĦħŦŧƗɨıƵƶǤǥɃƀɄʉ", "LlOoDdHhTtIiiZzGgBbUu")
#end
#if ignore-punctuation
INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]")
#end
#if ignore-accents|ignore-punctuation


#end
class Form(NamedTuple):
    """How a column's cells are compared."""

    rules: Sequence[str] = ()
#if date|instant
    order: str = ""
    compact: bool = False  # 20250131 is a date.
    own_day: bool = False  # It is to meet plain dates.
#end
#if amount
    mark: str = ""
#end

    def has(self, *rules: str) -> bool:
        return any(rule in self.rules for rule in rules)
#if ignore-punctuation


def without_punctuation(text: str) -> str:
    kept, after_letter = [], False
    for character in INVISIBLE.sub("", text):
        category = unicodedata.category(character)
        if category[0] != "M" and category != "Cf":
            after_letter = category[0] == "L" and not "ʹ" <= character <= "ʿ"  # Those stand in for an apostrophe.
        if after_letter and category != "Cf" or category[0] == "N":
            kept.append(character)
    return "".join(kept)
#end
#if value-rules


def value_key(text: str, form: Form) -> str | None:
    """Returns the one spelling of a number or a time."""
#if date|instant
    dashed = with_dashes(text) if form.compact else text
#end
#if date
    if form.has("date") and (day := as_day(dashed, form.order)[0]):
        return day
#end
#if instant
    if form.has("instant") and (instant := as_instant(dashed, form.order, own_day=form.own_day)) is not None:
        if form.order or as_day(dashed, "")[1] not in DOUBTS["instant"]:
            return spell_instant(instant)
    if form.has("instant") and (time := as_time(text)) is not None:
        return spell_time(time)
#end
#if amount
    amount, clue, _ = as_money(text, form.mark) if form.has("amount") else Money()
    if amount and (form.mark or clue not in DOUBTS["amount"]):
        return amount.rstrip("0").rstrip(".") if "." in amount else amount
#end
#if number
    return as_number(text) if form.has("number") else None
#else
    return None
#end
#end


def compared(text: str, form: Form) -> str:
    """Returns the hidden copy of a cell."""
#if exact
    if form.has("exact"):
        return text
#end
    text = text.strip(SPACE)
#if value-rules
    if not form.has("digits") and (key := value_key(text, form)):
        return key
#end
#if ignore-accents
    if form.has("ignore-accents"):
        text = ACCENTS.sub("", unicodedata.normalize("NFKD", text)).translate(UNSTRUCK).strip(SPACE)
#end
#if ignore-case
    if form.has("ignore-case"):
        text = unicodedata.normalize("NFD", text).casefold()
#end
    text = unicodedata.normalize("NFC", text)
#if collapse-space
    if form.has("collapse-space"):
        text = re.sub(f"[{SPACE}]+", " ", text)
#end
#if digits
    if form.has("digits"):
        text = "".join(str(int(digit)) for digit in re.findall(r"\d", text))
#end
#if ignore-punctuation
    if form.has("ignore-punctuation"):
        text = without_punctuation(text)
#end
#if value-rules
#if digits|ignore-punctuation
    if form.has("digits", "ignore-punctuation"):
        text = value_key(text, form) or text  # What is left may be a number, as in ="0042".
#end
#end
    return text


def compared_in_jvm(cell: Column, form: Form) -> tuple[Column, Column]:
    """Returns the hidden copy of a plain cell, and whether the cell is plain."""
#if exact
    if form.has("exact"):
        return cell, F.lit(True)
#end
    text, plain = trimmed(cell), NORMAL
#if value-rules
    if form.has("number", "amount", "date", "instant"):
        day = "" if form.has("digits", "ignore-punctuation") else "|[0-9]{4}-[0-9]{2}-[0-9]{2}"
        is_plain = text.rlike(rf"^(?:0?|[1-9][0-9]{{0,17}}{day})\z")
#if date|instant
        if form.compact:
            text = with_dashes_in_jvm(text)
#end
        return text, is_plain
#end
#if ignore-case|ignore-accents|ignore-punctuation|digits
    if form.has("ignore-case", "ignore-accents", "ignore-punctuation", "digits"):
        plain = r"^[\x00-\x7f]*+\z"
#end
#if ignore-case
    if form.has("ignore-case"):
        text = F.lower(text)
#end
#if collapse-space
    if form.has("collapse-space"):
        text = F.regexp_replace(text, f"[{SPACE}]+", " ")
#end
#if digits|ignore-punctuation
    if form.has("digits", "ignore-punctuation"):
        text = F.regexp_replace(text, "[^0-9]" if form.has("digits") else "[^0-9A-Za-z]", "")
#end
    return text, cell.rlike(plain)


#if blank-keys
def blanked(copy: Column, cell: Column, form: Form, blanks: Sequence[str]) -> Column:
    """Empties the hidden copy of each word that counts as blank."""
    if not blanks:
        return copy
    return F.when(trimmed(cell).isin(*blanks) | copy.isin([compared(word, form) for word in blanks]), "").otherwise(copy)


#end
def hidden_copies(rows: Rows, wanted: list[tuple[Column, Form]]) -> list[Column]:
    """Looks at the columns first, so that Python is called only for those that have a cell that is not plain."""

    def copy(cell: Column, form: Form, needs_python: bool) -> Column:
        text, is_plain = compared_in_jvm(cell, form)
        return F.coalesce(in_python(lambda odd: compared(odd, form), F.when(~is_plain, cell)), text) if needs_python else text

    if not wanted or rows.is_normal and not any(form.rules for _, form in wanted):
        return [copy(*one, needs_python=False) for one in wanted]
    needs = rows.frame.select([F.bool_or(~compared_in_jvm(*one)[1]) for one in wanted]).collect()[0]
    return [copy(*one, needs_python) for one, needs_python in zip(wanted, needs)]

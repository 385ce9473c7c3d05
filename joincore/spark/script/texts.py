MOST_CHARACTERS = 32_767
# Greek letters with an iota below. Their capitals are one letter in mrjoin, and two in Java.
WITH_IOTA = "".join(chr(first + i) for first in (0x1F80, 0x1F90, 0x1FA0) for i in range(8)) + "\u1fb3\u1fc3\u1ff3"


def in_lower_case(text: Column) -> Column:
    """Maps each letter by itself, where Java would add a dot or look for the end of a word."""
    return F.lower(F.translate(text, "İΣ", "iσ"))


def in_upper_case(text: Column) -> Column:
    """Leaves a letter such as ß, whose capital would be two."""
    letters = F.regexp_extract_all(F.translate(text, WITH_IOTA, "".join(map(str.title, WITH_IOTA))), F.lit("(?s)."), 0)
    capitals = F.transform(letters, lambda letter: F.when(F.length(F.upper(letter)) == 1, F.upper(letter)).otherwise(letter))
    return F.when(F.length(text) == F.octet_length(text), F.upper(text)).otherwise(F.array_join(capitals, ""))


def put_together(sheet: Sheet, text: Column) -> tuple[Column, Column]:
    """Returns a text, and its fault if it is too long."""
    [text] = sheet.let(text)
    return text, F.when(F.length(text) > MOST_CHARACTERS, f"a text has over {MOST_CHARACTERS:,} characters")


def around_mark(sheet: Sheet, text: Column, mark: Column, nth: Column) -> list[Column]:
    """Returns what is before and after the nth mark, and nulls if there are too few."""
    [pieces] = sheet.let(F.split(text, F.regexp_replace(mark, r"\p{Punct}", r"\\$0")))
    is_found = (mark != "") & (nth > 0) & (nth < F.size(pieces))
    first = F.slice(pieces, 1, F.greatest(F.least(nth, F.size(pieces)), F.lit(0)))
    marked_pieces = F.array_join(F.transform(first, lambda piece: F.concat(piece, mark)), "")
    [end] = sheet.let(F.when(is_found, F.length(marked_pieces)))
    return [F.left(text, end - F.length(mark)), F.substr(text, end + 1)]


def do_concatenate(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    return Outcome(*put_together(sheet, F.concat(args[0].text, args[1].text)))


def do_end(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    cut = F.left if term.op == "LEFT" else F.right
    count = count_at(args, 1, 1)
    return Outcome(cut(args[0].text, count), F.when(count < 0, OUT_OF_RANGE))


def do_middle(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    start, count = count_at(args, 1), count_at(args, 2)
    return Outcome(args[0].text.substr(start, count), F.when((start < 1) | (count < 0), OUT_OF_RANGE))


def do_length(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    return Outcome(F.length(args[0].text).cast("string"))


def do_case(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    in_case = in_upper_case if term.op == "UPPER" else in_lower_case
    return Outcome(in_case(args[0].text))


def do_trim(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    return Outcome(F.regexp_replace(trimmed(args[0].text), f"[{SPACE}]+", " "))


def do_substitute(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    text, old, new = (arg.text for arg in args[:3])
    if len(args) == 3:
        return Outcome(*put_together(sheet, F.replace(text, old, new)))
    [nth] = sheet.let(count_at(args, 3))
    before, after = around_mark(sheet, text, old, nth)
    changed, too_long = put_together(sheet, F.coalesce(F.concat(before, new, after), text))
    return Outcome(changed, F.when(nth < 1, OUT_OF_RANGE).otherwise(too_long))


def do_cut_at_mark(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    """Counts from the end by turning the text and the mark around."""
    nth = count_at(args, 2, 1)
    text, mark = (F.when(nth < 0, F.reverse(arg.text)).otherwise(arg.text) for arg in args[:2])
    before, after = around_mark(sheet, *sheet.let(text, mark, F.abs(nth)))
    forward, backward = (before, after) if term.op == "TEXTBEFORE" else (after, before)
    return Outcome(F.coalesce(F.when(nth < 0, F.reverse(backward)).otherwise(forward), F.lit("")))


def do_extract(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    return Outcome(F.regexp_extract(args[0].text, term.text, 0))

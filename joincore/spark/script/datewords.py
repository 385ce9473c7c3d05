# The names are in English, German, French, Spanish, Italian, Dutch and Portuguese, without their accents.
#datewords
FILLER = -1
WEEKDAY = 0  # A month is its number.
DATE_WORDS = {"de": FILLER, "del": FILLER} | {
    form: meaning for meaning, names in enumerate([" ".join(WEEKDAYS), *MONTHS])
    for name in names.split() for form in (name, name[:3], name[:4])
    if form != "jui"}  # It starts both juin and juillet.
BARE_LETTERS = str.maketrans("äáéìûç", "aaeiuc")


def cut_date_word(text: str) -> tuple[int | None, str]:
    """Reads the word that a text starts with. Returns its meaning, and the rest."""
    name = ""
    while text and len(name) <= len("septiembre"):
        letter = text[0].lower()[0].translate(BARE_LETTERS)
        if "a" <= letter <= "z":
            name += letter
        elif unicodedata.category(letter) != "Mn":
            break
        text = text[1:]
    return DATE_WORDS.get(name), text

# The names are in English, German, French, Spanish, Italian, Dutch and Portuguese, without their accents.
MONTHS = """january januar janner janvier enero gennaio januari janeiro
    february februar fevrier febrero febbraio februari fevereiro
    march marz maerz mrz mars marzo maart mrt marco
    april avril abril aprile
    may mai mayo maggio mei maio
    june juni juin junio giugno junho
    july juli juillet julio luglio julho
    august aout agosto augustus
    september septembre septiembre setiembre settembre setembro
    october oktober octobre octubre ottobre outubro
    november novembre noviembre novembro
    december dezember decembre diciembre dicembre dezembro""".splitlines()
WEEKDAYS = """monday tuesday wednesday thursday friday saturday sunday
    montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so
    lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miercoles jueves viernes sabado domingo
    lunedi martedi mercoledi giovedi venerdi sabato domenica
    maandag dinsdag woensdag donderdag vrijdag zaterdag zondag ma wo vr za zo segunda terca quarta quinta sexta feira"""
FILLER = -1
WEEKDAY = 0  # A month is its number.
DATE_WORDS = {"de": FILLER, "del": FILLER} | {
    form: meaning for meaning, names in enumerate([WEEKDAYS, *MONTHS]) for name in names.split() for form in (name, name[:3], name[:4])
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

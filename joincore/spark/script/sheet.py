FATAL = "!"  # Starts a fault that IFERROR does not answer.
TOO_WIDE = FATAL + "a number has more digits than Spark's decimals hold. Round the values, or run the job with mrjoin itself."
OUT_OF_RANGE = "a count or a date is out of range"


class Value(NamedTuple):
    """What a term gives in each row."""

    text: Column  # As its cell would have it. A blank is "".
    gives: Column  # One of Gives, by its number.
    currency: Column
    fault: Column  # Why there is no value, or null.


class Outcome(NamedTuple):
    """What a function makes of its arguments."""

    text: Column  # It is null where a number has grown too wide.
    fault: Column | None = None
    currency: Column | None = None


class Sheet:
    """Holds the parts of a formula in columns of their own. Written out in full, they would double with each level."""

    def __init__(self, taken: Rows, step: Step) -> None:
        self.taken = taken  # The rows before the step's first formula.
        self.rows = taken  # These also name the columns made so far, which their frame lacks.
        self.step = step
        self.layers: list[dict[str, Column]] = []
        self.depth = 0  # The first layer that can see all that the present term needs.

    def begin(self, needed: list[str]) -> None:
        """Lets a formula share the layers of those whose columns it does not need, as Spark plans a deep frame slowly."""
        self.depth = max([0] + [i + 1 for i, layer in enumerate(self.layers) if layer.keys() & needed])

    def put(self, columns: dict[str, Column]) -> None:
        if self.depth == len(self.layers):
            self.layers.append({})
        self.layers[self.depth].update(columns)
        self.depth += 1

    def let(self, *columns: Column) -> list[Column]:
        count = sum(len(layer) for layer in self.layers)
        named = {f"part{count + i}": column for i, column in enumerate(columns)}
        self.put(named)
        return [F.col(name) for name in named]

    def frame(self) -> DataFrame:
        """Passes each layer through inline. Spark's optimizer would write the columns of a plain select out in full again."""
        frame = self.taken.frame
        for layer in self.layers:
            parts = F.struct(*[column.alias(name) for name, column in layer.items()])
            frame = frame.select("*", F.inline(F.array(parts)))
        return frame


def no_text() -> Column:
    return F.lit(None).cast("string")


def no_currency() -> Column:
    return F.lit(0).cast("long")


def plain_value(text: Column, gives: Gives) -> Value:
    return Value(text, F.lit(gives.value), no_currency(), no_text())


def is_of(value: Value, gives: Gives) -> Column:
    return value.gives.bitwiseAND(gives.value) != 0


def is_blank(value: Value) -> Column:
    return trimmed(value.text) == ""


def truth_text(holds: Column) -> Column:
    return F.when(holds, "TRUE").when(~holds, "FALSE")


def either(test: Column, then: Value, otherwise: Value) -> Value:
    return Value(*[F.when(test, one).otherwise(other) for one, other in zip(then, otherwise)])

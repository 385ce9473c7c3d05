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

    def __init__(self, rows: Rows, taken: Rows, step: Step) -> None:
        self.rows = rows
        self.taken = taken  # The rows before the step's first formula.
        self.step = step
        self.layers: list[dict[str, Column]] = []
        self.depth = 0  # The first layer that can see all that the present term needs.

    def let(self, *columns: Column) -> list[Column]:
        if self.depth == len(self.layers):
            self.layers.append({})
        layer = self.layers[self.depth]
        named = {f"part{self.depth}_{len(layer) + i}": column for i, column in enumerate(columns)}
        layer.update(named)
        self.depth += 1
        return [F.col(name) for name in named]

    def frame_with(self, columns: dict[str, Column]) -> DataFrame:
        frame = self.rows.frame
        for layer in self.layers:
            frame = frame.withColumns(layer)
        return frame.withColumns(columns).drop(*[name for layer in self.layers for name in layer])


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

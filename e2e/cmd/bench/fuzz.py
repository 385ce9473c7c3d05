"""Prints the number of each left name's best right name, by RapidFuzz's token sort ratio on all cores.

usage: fuzz.py LEFT.csv RIGHT.csv
"""
import csv
import sys

from rapidfuzz import fuzz, process, utils

ROWS_AT_ONCE = 500


def names(path: str) -> list[str]:
    with open(path, newline="", encoding="utf-8") as file:
        return [utils.default_process(row["name"]) for row in csv.DictReader(file)]


left, right = names(sys.argv[1]), names(sys.argv[2])
for first in range(0, len(left), ROWS_AT_ONCE):
    scores = process.cdist(left[first : first + ROWS_AT_ONCE], right, scorer=fuzz.token_sort_ratio, workers=-1)
    print(*scores.argmax(axis=1), sep="\n")

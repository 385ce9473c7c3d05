"""Writes the group of each person, by Splink on DuckDB: training, prediction and clustering.

usage: splink_dedupe.py PEOPLE.csv GROUPS.csv
"""
import sys

import duckdb
import splink.comparison_library as cl
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

connection = duckdb.connect()
cleaned = ", ".join(f"nullif(lower(trim({column})), '') AS {column}" for column in ("name", "street", "town", "born"))
connection.execute(f"CREATE TABLE people AS SELECT id::INT AS unique_id, {cleaned} FROM read_csv(?, all_varchar=true)", [sys.argv[1]])
settings = SettingsCreator(
    link_type="dedupe_only",
    comparisons=[
        *(cl.JaroWinklerAtThresholds(column, [0.92, 0.8]).configure(term_frequency_adjustments=True) for column in ("name", "street", "town")),
        cl.DamerauLevenshteinAtThresholds("born", [1]).configure(term_frequency_adjustments=True),
    ],
    blocking_rules_to_generate_predictions=[block_on("name"), block_on("street"), block_on("born"), block_on("town", "substr(name, 1, 3)")],
)
linker = Linker("people", settings, DuckDBAPI(connection))
linker.training.estimate_probability_two_random_records_match([block_on("name", "born"), block_on("street", "born")], recall=0.5)
linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=1)
for column in "born", "street":
    linker.training.estimate_parameters_using_expectation_maximisation(block_on(column))
pairs = linker.inference.predict(threshold_match_probability=0.5)
groups = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.5)
connection.sql(f"SELECT cluster_id FROM {groups.physical_name} ORDER BY unique_id").write_csv(sys.argv[2])

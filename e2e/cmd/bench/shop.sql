-- Writes a shop's tables for so many orders as the variable "orders" says. One order in ten names no known customer.
CREATE MACRO below(n, seed, bound) AS (hash(n, seed) % greatest(bound, 1)::UBIGINT)::BIGINT;
CREATE MACRO word(n, seed) AS ['oak', 'harbour', 'Müller', 'north', 'café', 'mill', 'green', '東京', 'stone', 'river', 'king'][1 + below(n, seed, 11)];
CREATE MACRO money(n, seed) AS (below(n, seed, 500000) / 100)::DECIMAL(9, 2);
SET VARIABLE customers = greatest(getvariable('orders') // 40, 50);

CREATE TABLE orders AS SELECT
    'SO-' || lpad((n * 7919 % 99999989)::VARCHAR, 8, '0') AS id,
    'C' || below(n, 1, getvariable('customers') * 10 // 9) AS customer,
    'P-' || below(n, 2, 2000) AS product,
    DATE '2023-01-01' + below(n, 3, 900)::INTEGER AS day,
    1 + below(n, 4, 20)::INTEGER AS quantity,
    money(n, 5) AS price,
    ['web', 'shop', 'phone', 'agent'][1 + below(n, 6, 4)] AS channel,
    CASE below(n, 7, 8) WHEN 0 THEN word(n, 8) || ', ' || word(n, 9) WHEN 1 THEN NULL ELSE word(n, 8) || ' ' || below(n, 9, 1000) END AS note
  FROM range(getvariable('orders')) AS numbers(n);
CREATE TABLE customers AS SELECT 'C' || n AS customer, word(n, 1) || ' ' || word(n, 2) || ' ' || n AS name, 'town ' || below(n, 3, 300) AS town, money(n, 4) AS credit
  FROM range(getvariable('customers')) AS numbers(n);

COPY orders TO 'orders.csv';
COPY orders TO 'orders.csv.gz';
COPY orders TO 'orders.parquet';
COPY orders TO 'orders.jsonl';
COPY customers TO 'customers.csv';
COPY customers TO 'customers.parquet';
COPY customers TO 'customers.jsonl';
COPY (SELECT 'P-' || n AS product, word(n, 1) || ' ' || n AS title, word(n, 2) AS category FROM range(2000) AS numbers(n)) TO 'products.csv';
COPY (SELECT 'town ' || n AS town, word(n, 1) AS region FROM range(300) AS numbers(n)) TO 'towns.csv';
COPY (SELECT 'A' || n AS account, money(n, 1) AS q1, money(n, 2) AS q2, money(n, 3) AS q3, money(n, 4) AS q4 FROM range(getvariable('orders')) AS numbers(n)) TO 'budget.csv';

# Checks against real Spark and Hadoop. The including Makefile defines build.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/mrjoin
SPARK_PREFIX := $(TOOLS)/spark
# Those after mypy are for the client of Spark Connect.
SPARK_PACKAGES := pyspark=4.1.1 openjdk=17 mypy grpcio grpcio-status googleapis-common-protos zstandard
# It is written last, so an install that was cut short is done again.
SPARK_STAMP := $(SPARK_PREFIX)/.pyspark-4.1.1-connect-mypy-openjdk-17

.PHONY: test-cluster
test-cluster: build $(SPARK_STAMP)
	SPARK_PREFIX="$(abspath $(SPARK_PREFIX))" go test -tags cluster -count=1 -timeout 30m ./e2e/cluster/

bench: $(SPARK_STAMP)

$(SPARK_STAMP):
	e2e/conda-create "$(abspath $(SPARK_PREFIX))" $(SPARK_PACKAGES)
	@touch "$@"

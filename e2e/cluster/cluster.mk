# Checks against real Spark and Hadoop. The including Makefile defines build.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/mrjoin
SPARK_PREFIX := $(TOOLS)/spark
SPARK_PACKAGES := pyspark=4.1.1 openjdk=17
# It is written last, so an install that was cut short is done again.
SPARK_STAMP := $(SPARK_PREFIX)/.pyspark-4.1.1-openjdk-17

.PHONY: test-cluster
test-cluster: build $(SPARK_STAMP)
	SPARK_PREFIX="$(abspath $(SPARK_PREFIX))" go test -tags cluster -count=1 -timeout 20m ./e2e/cluster/

$(SPARK_STAMP):
	@installer=$$(command -v micromamba || command -v mamba || command -v conda) || { \
		echo "make test-cluster needs micromamba, mamba or conda to get Spark from conda-forge. Install one of them." >&2; \
		exit 1; }; \
	rm -rf "$(SPARK_PREFIX)" && \
	"$$installer" create --yes --quiet --prefix "$(abspath $(SPARK_PREFIX))" --override-channels --channel conda-forge $(SPARK_PACKAGES)
	@touch "$@"

// Package pyspark runs the programs of conda-forge's pyspark and openjdk, bound to 127.0.0.1.
package pyspark

import (
	"fmt"
	"os"
	"path/filepath"
)

// TwoExecutors is the master of a cluster with two executor processes, of one core and 1 GB each.
const TwoExecutors = "local-cluster[2,1,1024]"

// Installation is a conda prefix. Home is Spark's own folder in it, whose jars hold Hadoop.
type Installation struct{ Prefix, Home string }

// Find fails if the prefix holds no pyspark.
func Find(prefix string) (Installation, error) {
	homes, _ := filepath.Glob(filepath.Join(prefix, "lib/python3.*/site-packages/pyspark"))
	if prefix == "" || len(homes) == 0 {
		return Installation{}, fmt.Errorf("%q holds no pyspark", prefix)
	}
	home, err := filepath.EvalSymlinks(homes[0])
	return Installation{prefix, home}, err
}

// Program is the path of one, such as spark-submit.
func (in Installation) Program(name string) string { return filepath.Join(in.Prefix, "bin", name) }

// Env has what its programs need beside the process's own variables. Spark spills to scratch.
func (in Installation) Env(scratch string) []string {
	return []string{
		"PATH=" + in.Program("") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"JAVA_HOME=" + filepath.Join(in.Prefix, "lib/jvm"),
		"PYSPARK_PYTHON=" + in.Program("python"),
		"SPARK_HOME=" + in.Home,
		"SPARK_SCALA_VERSION=2.13",
		"SPARK_LOCAL_IP=127.0.0.1",
		"SPARK_LOCAL_DIRS=" + scratch,
		"LC_ALL=C.UTF-8",
	}
}

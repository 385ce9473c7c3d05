// Package spark writes a job as a PySpark script that gives the same rows.
//
// The script is put together from the Python in script/, which holds no text of
// the user's. Such text enters only the settings at the top, as string literals.
package spark

import "mrjoin/joincore/engine"

func init() { engine.ImplementSparkJob(Job) }

// Job returns a script to run as `spark-submit job.py TABLE... OUT`.
// What Spark cannot do the same way is refused with a *fault.Error.
func Job(d *engine.Description) ([]byte, error) {
	j, err := newJob(d)
	if err != nil {
		return nil, err
	}
	needed := j.features()
	constants, err := j.constants(needed)
	if err != nil {
		return nil, err
	}
	return assemble(needed, constants), nil
}

package spark

import (
	"encoding/json"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// rangeIndexRefusal is nil unless a column is an index that pandas keeps only in a file's footer.
func rangeIndexRefusal(columns []engine.ParquetColumn) *fault.Error {
	for _, column := range columns {
		var t struct{ IsRangeIndex bool }
		if json.Unmarshal([]byte(column.Type), &t) == nil && t.IsRangeIndex {
			return fault.New(fault.Usage, "Spark does not see the column %s, an index that pandas keeps only in the footer", human.Quote(column.Name)).
				Try("Save the table from pandas with index=True.")
		}
	}
	return nil
}

package spark

import "encoding/json"

// parquetType is the part of an engine.ParquetColumn's Type that tells whether Spark has it.
type parquetType struct {
	Kind             string
	Scale, Precision int
	Fields           []parquetType
}

// foreignType names a type that Spark lacks or reads otherwise, if the described one has such. Else it is "".
func foreignType(described string) string {
	var t parquetType
	if err := json.Unmarshal([]byte(described), &t); err != nil {
		return "an unknown type"
	}
	return t.foreign()
}

func (t parquetType) foreign() string {
	const widestDecimal, finestTime = 38, 6
	switch {
	case t.Kind == "time", t.Kind == "interval", t.Kind == "uuid", t.Kind == "json":
		return t.Kind
	case t.Kind == "timestamp" && t.Scale > finestTime:
		return "a timestamp in nanoseconds"
	case t.Kind == "decimal" && t.Precision > widestDecimal:
		return "a decimal of over 38 digits"
	}
	for _, field := range t.Fields {
		if what := field.foreign(); what != "" {
			return what
		}
	}
	return ""
}

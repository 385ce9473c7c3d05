package spark

import (
	"encoding/json"

	"mrjoin/joincore/human"
)

// parquetType is the part of an engine.ParquetColumn's Type that tells whether Spark has it.
type parquetType struct {
	Kind                    string
	Bits, Scale, Precision  int
	Zone, Foreign           string
	HasOffset, IsBareNumber bool
	Fields                  []parquetType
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
	case t.Foreign != "":
		return t.Foreign
	case t.Kind == "time", t.Kind == "duration", t.Kind == "period", t.Kind == "interval", t.Kind == "uuid", t.Kind == "json":
		return t.Kind
	case t.HasOffset:
		return "a timestamp in the zone " + human.Quote(t.Zone)
	case t.IsBareNumber:
		return "a timestamp that is stored as a bare number"
	case (t.Kind == "int" || t.Kind == "uint") && t.Bits > 64:
		return "a 128-bit integer"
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

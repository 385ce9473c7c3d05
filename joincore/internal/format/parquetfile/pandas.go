package parquetfile

import (
	"encoding/json"
	"slices"
	"strings"
)

// pandasKey is the footer's entry in which pandas describes its columns. fastparquet writes no other.
const pandasKey = "pandas"

// readPandasSchema gives the periods, durations and timestamps with a zone as Arrow has them.
func readPandasSchema(encoded []byte) (fields []arrowField, err error) {
	var frame struct {
		Columns []struct {
			// A label may be a number or a tuple.
			Name      any
			FieldName any    `json:"field_name"`
			NumpyType string `json:"numpy_type"`
			Metadata  struct{ Timezone string }
		}
	}
	if err := json.Unmarshal(encoded, &frame); err != nil {
		return nil, err
	}
	for _, column := range frame.Columns {
		name, ok := column.FieldName.(string)
		if !ok {
			name, _ = column.Name.(string)
		}
		base, unit, _ := strings.Cut(strings.TrimSuffix(column.NumpyType, "]"), "[")
		unit, _, _ = strings.Cut(unit, ",")
		scale := 3 * slices.Index([]string{"s", "ms", "us", "ns"}, unit)
		switch {
		case base == "period":
			fields = append(fields, periodField(name, unit))
		case base == "timedelta64" && scale >= 0:
			fields = append(fields, arrowField{name: name, id: arrowDuration, scale: scale})
		case column.Metadata.Timezone != "" && scale >= 0:
			fields = append(fields, arrowField{name: name, id: arrowTimestamp, scale: scale, zone: column.Metadata.Timezone})
		}
	}
	return fields, nil
}

// periodMetadata is that of periodExtension.
type periodMetadata struct {
	Frequency string `json:"freq"`
}

func periodField(name, frequency string) arrowField {
	metadata, _ := json.Marshal(periodMetadata{frequency}) // It has only a string.
	return arrowField{name: name, id: arrowInt, bits: 64, isSigned: true, extension: periodExtension, extensionMetadata: string(metadata)}
}

// frequency is that of a field of periods, or "" if it cannot be read.
func (f *arrowField) frequency() string {
	var metadata periodMetadata
	if json.Unmarshal([]byte(f.extensionMetadata), &metadata) != nil {
		return ""
	}
	return metadata.Frequency
}

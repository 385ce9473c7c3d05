package parquetfile

import (
	"encoding/json"
	"fmt"

	"mrjoin/joincore/human"
)

// geoKey is the footer's entry in which GeoParquet lists its columns.
const geoKey = "geo"

// restoreTypes gives a file's columns the types that only the entries of its footer state. It returns a doubt about those, or "".
func restoreTypes(root *node, foot *footer) (doubt string) {
	fields, isDamaged := statedFields(foot)
	root.restore(&arrowField{id: arrowStruct, children: fields})
	var geo struct{ Columns map[string]struct{} }
	if json.Unmarshal(foot.entry(geoKey), &geo) == nil {
		for i, part := range root.parts {
			if _, isListed := geo.Columns[root.Fields[i].Name]; isListed {
				part.unspelled = "geometry"
			}
		}
	}
	if isDamaged {
		return "its Arrow or pandas metadata is damaged, so a period or a duration may read as a bare number, and a timestamp in UTC."
	}
	return ""
}

// statedFields prefers Arrow's schema, as that of pandas stays behind when pyarrow changes a table.
func statedFields(foot *footer) (fields []arrowField, isDamaged bool) {
	if encoded := foot.entry(arrowSchemaKey); encoded != nil {
		if fields, err := readArrowSchema(encoded); err == nil {
			return fields, false
		}
		isDamaged = true
	}
	if encoded := foot.entry(pandasKey); encoded != nil {
		fields, err := readPandasSchema(encoded)
		return fields, isDamaged || err != nil
	}
	return nil, isDamaged
}

// restore takes from a field only what suits the stored type, as a program may have copied the metadata of another file.
func (n *node) restore(f *arrowField) {
	if f.id == arrowRunEnds && len(f.children) == 2 {
		f = &f.children[1]
	}
	switch {
	case n.Kind == structKind:
		n.restoreParts(f.children)
	case n.Kind == listKind && len(f.children) == 1:
		n.restorePart(0, &f.children[0])
	case n.Kind == mapKind && len(f.children) == 1 && len(f.children[0].children) == 2:
		n.restorePart(0, &f.children[0].children[0])
		n.restorePart(1, &f.children[0].children[1])
	case !n.isNested() && n.Foreign == "":
		n.restoreLeaf(f)
	}
	if n.unspelled == "" && n.Kind != nullKind {
		n.unspelled = unspelledType(f, &n.dataType)
	}
}

// restoreParts goes by name, and by order among the parts of one name.
func (n *node) restoreParts(fields []arrowField) {
	named := map[string][]*arrowField{}
	for i := range fields {
		named[fields[i].name] = append(named[fields[i].name], &fields[i])
	}
	for i := range n.parts {
		if name := n.Fields[i].Name; len(named[name]) > 0 {
			n.restorePart(i, named[name][0])
			named[name] = named[name][1:]
		}
	}
}

func (n *node) restorePart(i int, f *arrowField) {
	name := n.Fields[i].Name
	n.parts[i].restore(f)
	n.Fields[i] = n.parts[i].dataType
	n.Fields[i].Name = name
}

func (n *node) restoreLeaf(f *arrowField) {
	isInt64 := n.Kind == intKind && n.Bits == 64
	switch {
	case isInt64 && f.extension == periodExtension:
		if _, isKnown := periodOf(f.frequency()); isKnown {
			n.dataType = dataType{Kind: periodKind, Frequency: f.frequency()}
		}
	case isInt64 && f.id == arrowDuration:
		n.dataType = dataType{Kind: durationKind, Scale: f.scale}
	case n.Kind == timeKind && f.id == arrowDuration:
		// fastparquet calls any duration a time in microseconds, but converts only nanoseconds.
		n.hasTwoUnits = f.scale < n.Scale
		n.dataType = dataType{Kind: durationKind, Scale: min(n.Scale, f.scale)}
	case isInt64 && (f.id == arrowTimestamp || f.id == arrowDate && f.scale == 3):
		// Parquet lacks seconds, and dates in milliseconds, so Arrow's Rust writer stores bare numbers.
		n.dataType = dataType{Kind: timestampKind, Scale: f.scale, UTC: f.zone != "", IsBareNumber: true}
	case n.Kind == intKind && f.id == arrowTime:
		n.dataType = dataType{Kind: timeKind, Scale: f.scale, IsBareNumber: true}
	case n.Kind == binaryKind && n.Bits == wideBits && f.id == arrowInt && f.bits == wideBits:
		n.Kind = uintKind
		if f.isSigned {
			n.Kind = intKind
		}
	case n.Kind == binaryKind && n.Bits == 128 && f.extension == uuidExtension:
		n.dataType = dataType{Kind: uuidKind}
	}
	if isInstant := n.Kind == timestampKind && n.UTC || n.Kind == int96Kind; isInstant && f.zone != "" && f.zone != "UTC" {
		n.Zone = f.zone
		n.HasOffset = !isUTC(f.zone) && findZone(f.zone) != nil
	}
}

// unspelledType names a field's type if it says more than the type that the field is read as. Else it is "".
func unspelledType(f *arrowField, read *dataType) string {
	switch {
	case f.extension == periodExtension && read.Kind == intKind:
		return "period of the frequency " + human.Quote(f.frequency())
	case f.extension != "" && f.extension != periodExtension && f.extension != uuidExtension && f.extension != jsonExtension:
		return "extension " + human.Quote(f.extension)
	case f.id > arrowLargeListView:
		return fmt.Sprintf("Arrow's type number %d", f.id)
	case f.id == arrowUnion:
		return "union"
	case read.Kind == binaryKind && f.id == arrowInt:
		return fmt.Sprintf("%d-bit integer", f.bits)
	case read.Kind == binaryKind:
		return map[arrowType]string{arrowFloat: "float", arrowDecimal: "decimal", arrowInterval: "interval"}[f.id]
	}
	return ""
}

package spec

import (
	"reflect"
	"slices"
	"testing"
)

// choiceFields lists by name the fields of a struct, with those of its Readings in their place.
func choiceFields(prefix string, value reflect.Value, fields map[string]reflect.Value) map[string]reflect.Value {
	for field, member := range value.Fields() {
		if field.Type == reflect.TypeFor[Reading]() {
			choiceFields(field.Name+".", member, fields)
		} else if !slices.Contains([]string{"NoJoin", "Bracket", "Then", "Or", "Pairs", "Known", "IsEncodingOld"}, field.Name) {
			fields[prefix+field.Name] = member
		}
	}
	return fields
}

// makeChoice gives a field some value other than its zero.
func makeChoice(field reflect.Value) {
	switch field.Kind() {
	case reflect.String:
		field.SetString("x")
	case reflect.Bool:
		field.SetBool(true)
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
	case reflect.Slice:
		field.Set(reflect.MakeSlice(field.Type(), 1, 1))
	case reflect.Array:
		makeChoice(field.Index(0))
	case reflect.Struct:
		makeChoice(field.Field(0))
	default:
		field.SetInt(1)
	}
}

func TestEveryFieldHasOneOption(t *testing.T) {
	var o Options
	fields := choiceFields("", reflect.ValueOf(&o).Elem(), map[string]reflect.Value{})
	fieldOf := map[string]string{}
	for name, field := range fields {
		makeChoice(field)
		rows := slices.DeleteFunc(slices.Clone(AllOptions), func(option Option) bool { return option.Get(&o) == nil })
		field.SetZero()
		if len(rows) != 1 {
			t.Fatalf("%s has %d rows in AllOptions", name, len(rows))
		}
		fieldOf[rows[0].Name] = name
	}
	if len(fieldOf) != len(fields) || len(fields) != len(AllOptions) {
		t.Errorf("%d fields and %d rows make these pairs: %v", len(fields), len(AllOptions), fieldOf)
	}
}

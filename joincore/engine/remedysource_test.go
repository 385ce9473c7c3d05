package engine_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestEveryRemedyHasACase(t *testing.T) {
	cases, places := map[string]int{}, map[string][]string{}
	for _, c := range remedyCases(t) {
		cases[c.label]++
	}
	files := token.NewFileSet()
	inspect := func(node ast.Node) bool {
		if function, ok := node.(*ast.FuncDecl); ok && (function.Name.Name == "RemedyFor" || function.Name.Name == "NewPass") {
			return false // Their callers have the labels.
		}
		if label := labelOf(node); label != nil {
			places[spelledStart(label)] = append(places[spelledStart(label)], files.Position(node.Pos()).String())
		}
		return true
	}
	for _, root := range []string{"..", "../../cmd"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			ast.Inspect(file, inspect)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for label, where := range places {
		if cases[label] < len(where) {
			t.Errorf("the remedy %q is made at %v, but has %d of the remedyCases", label, where, cases[label])
		}
	}
	for label := range cases {
		if places[label] == nil {
			t.Errorf("no source makes the remedy %q", label)
		}
	}
}

// labelOf returns the label's expression if node makes a remedy, and otherwise nil.
func labelOf(node ast.Node) ast.Expr {
	switch node := node.(type) {
	case *ast.CallExpr:
		if name := types.ExprString(node.Fun); name == "fault.Set" || name == "fault.Ask" || strings.TrimPrefix(name, "spec.") == "RemedyFor" {
			return node.Args[0]
		}
	case *ast.CompositeLit:
		for _, element := range node.Elts {
			field, ok := element.(*ast.KeyValueExpr)
			if ok && node.Type != nil && types.ExprString(node.Type) == "fault.Remedy" && types.ExprString(field.Key) == "Label" {
				return field.Value
			}
		}
	}
	return nil
}

// spelledStart is the literal that a label starts with, or else its source.
func spelledStart(label ast.Expr) string {
	if sum, ok := label.(*ast.BinaryExpr); ok {
		return spelledStart(sum.X)
	}
	if literal, ok := label.(*ast.BasicLit); ok {
		text, _ := strconv.Unquote(literal.Value) // It has been parsed.
		return text
	}
	return types.ExprString(label)
}

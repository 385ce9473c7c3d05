package forms_test

import (
	"slices"
	"testing"

	"mrjoin/app/internal/view/forms"
	"mrjoin/joincore/spec"
)

func TestEveryKindOfStepIsOffered(t *testing.T) {
	for _, step := range spec.AllStepTypes {
		isOffered := slices.ContainsFunc(forms.Kinds, func(kind forms.Kind) bool { return kind.StepKind == step.Kind })
		if isOffered != (step.Kind != spec.ReadStep) {
			t.Errorf("%s is offered: %v", step.Kind, isOffered)
		}
	}
}

package spec

import (
	"regexp"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Tolerance is a plain number without a sign, such as 0.005.
type Tolerance string

var tolerancePattern = regexp.MustCompile(`^(\d{1,40}(\.\d{1,40})?|\.\d{1,40})$`)

// Plain spells a valid tolerance with a digit before its point. It is "" for none.
func (t Tolerance) Plain() string {
	number := strings.TrimSpace(string(t))
	if strings.HasPrefix(number, ".") {
		return "0" + number
	}
	return number
}

func (t Tolerance) check() *fault.Error {
	if !tolerancePattern.MatchString(t.Plain()) {
		return fault.New(fault.Usage, "%s is not a tolerance", human.Quote(string(t))).
			Try("Write a plain number with a point and no sign, such as 0.005.")
	}
	return nil
}

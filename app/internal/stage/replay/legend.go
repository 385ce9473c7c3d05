package replay

import (
	"fmt"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Caption tells of one sampled key.
type Caption struct {
	KeyNumber int
	// Roles says why it is shown, as in "Repeated and heaviest".
	Roles, Key, Sentence string
	// Share is its part of all the rows that the join took, from 0 to 1.
	Share float64
}

// Legend has a caption for each of Keys.
func (s *Script) Legend() (legend []Caption) {
	for _, key := range s.Keys {
		first := s.FirstOf(key)
		caption := Caption{KeyNumber: first.KeyNumber, Roles: s.spellRoles(key.Roles), Key: human.Visible(human.Clip(key.Key, longestCell))}
		if key.Key == "" {
			caption.Key = "(blank)"
		}
		rows := key.Rows[spec.Left] + key.Rows[spec.Right]
		if s.Plan.Condition != nil {
			rows = key.Rows[first.Side] + first.Met
		}
		caption.Share = float64(rows) / float64(s.Left.Rows+s.Right.Rows)
		caption.Sentence = strings.TrimSpace(s.rowsOfKey(key) + " " + s.routeOfKey(first.Record))
		legend = append(legend, caption)
	}
	return legend
}

func (s *Script) spellRoles(roles []report.KeyRole) string {
	var words []string
	for _, role := range roles {
		word := string(role)
		// One row of such a key may have a partner, and the next none.
		if (role == report.MatchedKey || role == report.UnmatchedKey) && s.Plan.PairsOff {
			word = "with " + map[report.KeyRole]string{report.MatchedKey: "a matched row", report.UnmatchedKey: "an unmatched row"}[role]
		}
		if role == report.NamedKey && s.Plan.Condition != nil {
			word = "named, as its first row has it"
		}
		words = append(words, word)
	}
	spelled := strings.Join(words, ", ")
	return strings.ToUpper(spelled[:1]) + spelled[1:]
}

func (s *Script) rowsOfKey(key report.SampledKey) string {
	drawn := fmt.Sprint(s.DrawnOf(key), " drawn")
	if int64(s.DrawnOf(key)) == key.Rows[spec.Left]+key.Rows[spec.Right] {
		drawn = "all drawn"
	}
	if s.Plan.Condition == nil {
		return fmt.Sprintf("%s and %s, %s.", human.Count(key.Rows[spec.Left], "left row"), human.Count(key.Rows[spec.Right], "right row"), drawn)
	}
	first := s.FirstOf(key)
	return fmt.Sprintf("%s with all of this, %s. Row %s meets %s.", human.Count(key.Rows[first.Side], first.Side.String()+" row"), drawn,
		human.Number(first.Row+1), human.Count(first.Met, first.Side.Other().String()+" row"))
}

func (s *Script) routeOfKey(first *report.Record) string {
	switch {
	case !s.Shuffles:
		return ""
	case first.Spread && first.Blank:
		return "Dealt to the reducers in turn."
	case first.Spread:
		return "Hot, so spread over the reducers."
	}
	return fmt.Sprintf("Goes to reducer %d.", first.Reducer)
}

// Lacking says which of the usual roles no key of the join can play, or is "".
func (s *Script) Lacking() string {
	var sentences []string
	if s.Left.Matched == 0 {
		sentences = append(sentences, "No row has a partner.")
	}
	if s.Left.Unmatched+s.Right.Unmatched == 0 {
		sentences = append(sentences, "Every row has a partner.")
	}
	if s.Plan.Condition == nil && s.Left.RepeatedKeys+s.Right.RepeatedKeys == 0 {
		sentences = append(sentences, "No key is repeated.")
	}
	return strings.Join(sentences, " ")
}

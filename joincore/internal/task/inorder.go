package task

// InOrder hands on the results of numbered tasks in their order, whichever ends first.
type InOrder struct {
	take  func(number int) error
	ready []bool
	next  int
}

// NewInOrder returns an InOrder that calls take for each of so many tasks.
func NewInOrder(tasks int, take func(number int) error) *InOrder {
	return &InOrder{take: take, ready: make([]bool, tasks)}
}

// Ready says that a task has its result.
func (o *InOrder) Ready(number int) error {
	o.ready[number] = true
	for ; o.next < len(o.ready) && o.ready[o.next]; o.next++ {
		if err := o.take(o.next); err != nil {
			return err
		}
	}
	return nil
}

// After has a call make its number ready once it has succeeded.
func (o *InOrder) After(call *Call, number int) *Call {
	return call.Then(func() error { return o.Ready(number) })
}

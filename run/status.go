package run

// Status says how a run ended.
type Status string

// The statuses of a research run.
const (
	Running        Status = "running"
	Complete       Status = "complete"
	Error          Status = "error"
	Blocked        Status = "blocked"
	BudgetExceeded Status = "budget_exceeded"
	Unavailable    Status = "unavailable"
	Unverified     Status = "unverified"
	Cancelled      Status = "cancelled"
	Incomplete     Status = "incomplete"
)

var exitCodes = map[Status]int{
	Complete: 0, Error: 1, Blocked: 6, BudgetExceeded: 7, Unavailable: 8, Unverified: 10, Cancelled: 12, Incomplete: 13,
}

// ExitCode is the code that the command exits with. A status that is no ending counts as an error.
func (s Status) ExitCode() int {
	if code, ends := exitCodes[s]; ends {
		return code
	}
	return exitCodes[Error]
}

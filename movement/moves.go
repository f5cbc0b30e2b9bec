package movement

// The modes and tags of mantling, climbing and swimming.
const (
	Mantling Mode = 4
	Climbing Mode = 6
	Swimming Mode = 7

	TagMantling Tags = 1 << 7
	TagClimbing Tags = 1 << 9
	TagSwimming Tags = 1 << 10
)

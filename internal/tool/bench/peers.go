package bench

// Peer is another controller's figures on a workload, which were measured once, elsewhere.
type Peer struct {
	Name, Workload string
	Figures
}

// PeersOrigin says where the peers' figures come from.
const PeersOrigin = `Jolt's and Bullet's figures come from another run, on a two-core AMD EPYC virtual machine where U was 2.446 ns.
Jolt Physics 3b47ec39: CharacterVirtual, float32, AVX2. Bullet 3.24: btKinematicCharacterController.
Jolt saved and restored a character in 26 to 30 ns. U cancels a processor's speed only roughly.`

// Peers is for the standard crowd. Their allocations were not counted.
var Peers = []Peer{
	{"Jolt", "flat", Figures{TickNS: 619, TickUnits: 253, GroundedPercent: 61.1, MeanPath: 50.0}},
	{"Jolt", "course", Figures{TickNS: 2066, TickUnits: 845, GroundedPercent: 61.2, MeanPath: 40.7}},
	{"Jolt", "terrain", Figures{TickNS: 5103, TickUnits: 2086, GroundedPercent: 63.3, MeanPath: 47.7}},
	{"Bullet", "flat", Figures{TickNS: 3443, TickUnits: 1408, GroundedPercent: 60.3, MeanPath: 50.0}},
	{"Bullet", "course", Figures{TickNS: 7042, TickUnits: 2879, GroundedPercent: 56.8, MeanPath: 42.5}},
}

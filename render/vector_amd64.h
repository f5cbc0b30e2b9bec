// CONSTANT declares four bytes, to be copied into every lane of a register.
#define CONSTANT(name, value) \
	DATA name<>(SB)/4, value \
	GLOBL name<>(SB), RODATA, $4

CONSTANT(one, $1.0)
CONSTANT(eight, $8.0)
CONSTANT(byteValues, $256.0)
CONSTANT(evenBytes, $0x00ff00ff)

// Each lane's own number.
DATA counting<>+0(SB)/4, $0.0
DATA counting<>+4(SB)/4, $1.0
DATA counting<>+8(SB)/4, $2.0
DATA counting<>+12(SB)/4, $3.0
DATA counting<>+16(SB)/4, $4.0
DATA counting<>+20(SB)/4, $5.0
DATA counting<>+24(SB)/4, $6.0
DATA counting<>+28(SB)/4, $7.0
GLOBL counting<>(SB), RODATA, $32

// SATURATE clamps to the range 0 to 1, which must be in Y14 and Y15. NaN gives 0.
#define SATURATE(x) \
	VMAXPS Y14, x, x \
	VMINPS Y15, x, x

// The tests of VCMPPS. Its operands are in reverse order: VCMPPS LESS, b, a gives a < b.
#define LESS $1
#define GREATER $14

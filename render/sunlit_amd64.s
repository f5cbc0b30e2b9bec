#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// In this file a vector register holds one row of four texels.

#define FOUR(name, a, b, c, d) \
	DATA name<>+0(SB)/4, a \
	DATA name<>+4(SB)/4, b \
	DATA name<>+8(SB)/4, c \
	DATA name<>+12(SB)/4, d \
	GLOBL name<>(SB), RODATA, $16

// The four weights of splineWeights are cubics. These are their terms.
FOUR(cubes, $-0.16666667, $0.5, $-0.5, $0.16666667)
FOUR(squares, $0.5, $-1.0, $0.5, $0.0)
FOUR(lines, $-0.5, $0.0, $0.5, $0.0)
FOUR(levels, $0.16666667, $0.66666667, $0.16666667, $0.0)

#define SPLINE_WEIGHTS(fraction, weights) \
	VBROADCASTSS fraction, X15                \
	VMOVUPS      cubes<>(SB), weights         \
	VFMADD213PS  squares<>(SB), X15, weights  \
	VFMADD213PS  lines<>(SB), X15, weights    \
	VFMADD213PS  levels<>(SB), X15, weights

// OPEN_ROW marks the texels of one row that are below the levels in X4, and moves those on to the next row.
#define OPEN_ROW(row, open) \
	VCMPPS GREATER, (row*const_sunRowBytes)(SI), X4, open \
	VADDPS X5, X4, X4

// func vectorOpenShare(first *float32, level float32, slope sunSlope, across, along float32) float32
TEXT ·vectorOpenShare(SB), NOSPLIT, $0-36
	MOVQ         first+0(FP), SI
	VBROADCASTSS level+8(FP), X4
	VBROADCASTSS slope_across+12(FP), X5
	VFMADD231PS  counting<>(SB), X5, X4
	VBROADCASTSS slope_along+16(FP), X5
	OPEN_ROW(0, X0)
	OPEN_ROW(1, X1)
	OPEN_ROW(2, X2)
	OPEN_ROW(3, X3)

	// Most points are wholly in the open.
	VANDPS    X0, X1, X4
	VANDPS    X2, X3, X5
	VANDPS    X4, X5, X4
	VMOVMSKPS X4, AX
	CMPL      AX, $15
	JNE       weigh
	VMOVSS    one<>(SB), X0
	VMOVSS    X0, ret+32(FP)
	RET

weigh:
	SPLINE_WEIGHTS(across+20(FP), X4)
	SPLINE_WEIGHTS(along+24(FP), X5)
	VPERMILPS $0x00, X5, X6
	VANDPS    X6, X0, X0
	VPERMILPS $0x55, X5, X6
	VANDPS    X6, X1, X1
	VPERMILPS $0xaa, X5, X6
	VANDPS    X6, X2, X2
	VPERMILPS $0xff, X5, X6
	VANDPS    X6, X3, X3
	VADDPS    X0, X1, X0
	VADDPS    X2, X3, X2
	VADDPS    X0, X2, X0
	VDPPS     $0xf1, X4, X0, X0
	VMOVSS    X0, ret+32(FP)
	RET

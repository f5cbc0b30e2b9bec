#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// In this file a vector register holds one number for each of eight pixels. A patch's width is a multiple of eight.

CONSTANT(half, $0.5)
CONSTANT(idMask, $const_idMask)
CONSTANT(wholeWeights, $0x01000100)

// LOAD_SAMPLES puts in Y12 the four bytes at one offset in each of eight pixels, from AX on. It spoils Y13.
#define LOAD_SAMPLES(offset) \
	VMOVD       (offset)(AX), X12               \
	VMOVD       (offset+128)(AX), X13           \
	VPINSRD     $1, (offset+32)(AX), X12, X12   \
	VPINSRD     $1, (offset+160)(AX), X13, X13  \
	VPINSRD     $2, (offset+64)(AX), X12, X12   \
	VPINSRD     $2, (offset+192)(AX), X13, X13  \
	VPINSRD     $3, (offset+96)(AX), X12, X12   \
	VPINSRD     $3, (offset+224)(AX), X13, X13  \
	VINSERTI128 $1, X13, Y12, Y12

// Both loops keep the patch in R8, the first pixel of the row in R9, the rows that are left in R10, and the column in CX.
#define START_PATCH \
	MOVQ         p+0(FP), R8          \
	XORQ         R9, R9               \
	MOVQ         patch_rows(R8), R10  \
	MOVQ         patch_inside(R8), DI \
	VXORPS       Y14, Y14, Y14        \
	VBROADCASTSS one<>(SB), Y15

// FIND_PIXELS points AX at the samples of the pixel whose number is in DX.
#define FIND_PIXELS \
	MOVQ DX, AX \
	SHLQ $5, AX \
	ADDQ patch_pixels(R8), AX

// func vectorTraceStroke(p *patch, s *strokeShape)
TEXT ·vectorTraceStroke(SB), NOSPLIT, $0-16
	START_PATCH
	MOVQ         s+8(FP), SI
	VMOVSS       patch_x(R8), X0
	VSUBSS       strokeShape_x(SI), X0, X0
	VBROADCASTSS X0, Y11
	VADDPS       counting<>(SB), Y11, Y11       // x, at the start of a row
	VMOVSS       patch_y(R8), X0
	VSUBSS       strokeShape_y(SI), X0, X0
	VBROADCASTSS X0, Y10                        // y
	VBROADCASTSS strokeShape_dx(SI), Y9
	VBROADCASTSS strokeShape_dy(SI), Y8
	VBROADCASTSS strokeShape_perLength2(SI), Y7
	VBROADCASTSS strokeShape_radiusChange(SI), Y6

row:
	XORQ    CX, CX
	VMOVAPS Y11, Y5 // x

eight:
	// Y0 is the share of the way along, Y1 the square of the distance from there, and Y2 the radius.
	VMULPS       Y5, Y9, Y0
	VFMADD231PS  Y10, Y8, Y0
	VMULPS       Y7, Y0, Y0
	SATURATE(Y0)
	VMOVAPS      Y5, Y1
	VFNMADD231PS Y0, Y9, Y1
	VMOVAPS      Y10, Y2
	VFNMADD231PS Y0, Y8, Y2
	VMULPS       Y1, Y1, Y1
	VFMADD231PS  Y2, Y2, Y1
	VBROADCASTSS strokeShape_radius(SI), Y2
	VFMADD231PS  Y0, Y6, Y2

	// Y3 marks the pixels that the stroke covers.
	VMULPS  Y2, Y2, Y4
	VCMPPS  LESS, Y4, Y1, Y3
	VTESTPS Y3, Y3
	JEQ     next
	LEAQ    (R9)(CX*1), DX
	CMPB    strokeShape_occluded(SI), $0
	JEQ     measure
	FIND_PIXELS
	LOAD_SAMPLES(4)
	VCVTDQ2PS    Y12, Y12
	VBROADCASTSS strokeShape_hidingChange(SI), Y13
	VMULPS       Y0, Y13, Y0
	VBROADCASTSS strokeShape_hiding(SI), Y13
	VADDPS       Y0, Y13, Y0
	VCMPPS       GREATER, Y0, Y12, Y0
	VANDNPS      Y3, Y0, Y3

measure:
	CMPB    strokeShape_soft(SI), $0
	JNE     soft
	VSQRTPS Y1, Y1
	VSUBPS  Y1, Y2, Y1
	JMP     keep

soft:
	VDIVPS Y4, Y1, Y1
	VSUBPS Y1, Y15, Y1
	VMULPS Y1, Y1, Y1

keep:
	VANDPS  Y3, Y1, Y1
	VMAXPS  (DI)(DX*4), Y1, Y1
	VMOVUPS Y1, (DI)(DX*4)

next:
	VBROADCASTSS eight<>(SB), Y0
	VADDPS       Y0, Y5, Y5
	ADDQ         $8, CX
	CMPQ         CX, patch_width(R8)
	JLT          eight
	VADDPS       Y15, Y10, Y10
	ADDQ         patch_stride(R8), R9
	DECQ         R10
	JGT          row
	VZEROUPPER
	RET

// HALF_IF_CLEAR gives a half for each pixel in which the sample at an offset sees no model. Y6 is the first model.
#define HALF_IF_CLEAR(offset, into) \
	LOAD_SAMPLES(offset)            \
	VPBROADCASTD idMask<>(SB), Y13  \
	VPAND        Y13, Y12, Y12      \
	VPCMPGTD     Y12, Y6, Y12       \
	VBROADCASTSS half<>(SB), Y13    \
	VANDPS       Y13, Y12, into

// func vectorPaintStroke(p *patch, ink *ink)
TEXT ·vectorPaintStroke(SB), NOSPLIT, $0-16
	START_PATCH
	MOVQ         patch_colors(R8), BX
	MOVQ         ink+8(FP), SI
	VBROADCASTSS ink_opacity(SI), Y11
	VBROADCASTSS byteValues<>(SB), Y0
	VMULPS       Y0, Y11, Y11
	VBROADCASTSS ink_edge(SI), Y10
	VBROADCASTSS ink_fill(SI), Y9
	VPBROADCASTD evenBytes<>(SB), Y5
	VPBROADCASTD ink_color(SI), Y0
	VPAND        Y5, Y0, Y8           // its even bytes
	VPSRLW       $8, Y0, Y7           // and its odd ones
	VPBROADCASTD ink_firstModel(SI), Y6

row:
	XORQ CX, CX

eight:
	LEAQ    (R9)(CX*1), DX
	VMOVUPS (DI)(DX*4), Y0
	VPTEST  Y0, Y0
	JEQ     next
	VMOVUPS Y14, (DI)(DX*4)

	// Y0 becomes the ink's weight in each pixel, out of 256.
	VSUBPS      Y0, Y10, Y1
	SATURATE(Y1)
	VSUBPS      Y9, Y15, Y2
	VFMADD213PS Y9, Y2, Y1
	VMINPS      Y15, Y0, Y0
	VMULPS      Y11, Y0, Y0
	VMULPS      Y1, Y0, Y0
	CMPB        ink_behind(SI), $0
	JEQ         mix
	FIND_PIXELS
	HALF_IF_CLEAR(0, Y1)
	HALF_IF_CLEAR(16, Y2)
	VADDPS      Y1, Y2, Y1
	VMULPS      Y1, Y0, Y0

mix:
	// Each half of a word multiplies one channel: first the even ones in Y2, and then the odd ones in Y3.
	VCVTTPS2DQ   Y0, Y0
	VPSLLD       $16, Y0, Y1
	VPOR         Y1, Y0, Y0
	VPBROADCASTD wholeWeights<>(SB), Y1
	VPSUBW       Y0, Y1, Y1
	VMOVDQU      (BX)(CX*4), Y3
	VPAND        Y5, Y3, Y2
	VPSRLW       $8, Y3, Y3
	VPMULLW      Y1, Y2, Y2
	VPMULLW      Y1, Y3, Y3
	VPMULLW      Y0, Y8, Y1
	VPMULLW      Y0, Y7, Y0
	VPADDW       Y1, Y2, Y2
	VPADDW       Y0, Y3, Y3
	VPSRLW       $8, Y2, Y2
	VPANDN       Y3, Y5, Y3
	VPOR         Y2, Y3, Y3
	VMOVDQU      Y3, (BX)(CX*4)

next:
	ADDQ $8, CX
	CMPQ CX, patch_width(R8)
	JLT  eight
	ADDQ patch_stride(R8), R9
	ADDQ patch_colorStride(R8), BX
	DECQ R10
	JGT  row
	VZEROUPPER
	RET

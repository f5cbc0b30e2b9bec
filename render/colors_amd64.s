#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// In this file a vector register holds one number for each of eight pixels.

CONSTANT(fullByte, $255.0)
CONSTANT(opaque, $0xff000000)
CONSTANT(allButSign, $0x7fffffff)
CONSTANT(tiny, $1e-30)
CONSTANT(leastSpacing, $2.5)
CONSTANT(perSpacing, $0.11111111) // 1 / (clearSpacing - leastSpacing)
CONSTANT(greenByte, $0x0000ff00)

// START_PART gives one part of a colour, as a byte, for the first eight pixels, and its step to the next eight.
// Y13 is 255, Y14 each pixel's share of the way, and Y15 the share that eight pixels go.
#define START_PART(from, to, part, step) \
	VBROADCASTSS from, part      \
	VBROADCASTSS to, step        \
	VMULPS       Y13, part, part \
	VFMSUB213PS  part, Y13, step \
	VFMADD231PS  Y14, step, part \
	VMULPS       Y15, step, step

// func vectorBlend(pixels []byte, from, to rgb)
TEXT ·vectorBlend(SB), NOSPLIT, $0-48
	MOVQ         pixels_base+0(FP), DI
	MOVQ         pixels_len+8(FP), CX
	SHRQ         $2, CX
	JZ           done
	VXORPS       X0, X0, X0
	VCVTSI2SSQ   CX, X0, X0
	VMOVSS       one<>(SB), X1
	VDIVSS       X0, X1, X0
	VBROADCASTSS X0, Y0
	VMULPS       counting<>(SB), Y0, Y14
	VBROADCASTSS eight<>(SB), Y15
	VMULPS       Y0, Y15, Y15
	VBROADCASTSS fullByte<>(SB), Y13
	VPBROADCASTD opaque<>(SB), Y12
	START_PART(from_r+24(FP), to_r+36(FP), Y0, Y3)
	START_PART(from_g+28(FP), to_g+40(FP), Y1, Y4)
	START_PART(from_b+32(FP), to_b+44(FP), Y2, Y5)

eight:
	VCVTPS2DQ Y0, Y6
	VCVTPS2DQ Y1, Y7
	VCVTPS2DQ Y2, Y8
	VPSLLD    $8, Y7, Y7
	VPSLLD    $16, Y8, Y8
	VPOR      Y12, Y6, Y6
	VPOR      Y7, Y8, Y7
	VPOR      Y6, Y7, Y6
	VMOVDQU   Y6, (DI)
	VADDPS    Y3, Y0, Y0
	VADDPS    Y4, Y1, Y1
	VADDPS    Y5, Y2, Y2
	ADDQ      $32, DI
	SUBQ      $8, CX
	JGT       eight
	VZEROUPPER

done:
	RET

// START_MEASURE gives one measure of a gridPoint for the first eight pixels, and its step to the next eight.
// Y14 is each pixel's share of the way from AX to BX, and Y15 the share that eight pixels go.
#define START_MEASURE(offset, measure, step) \
	VBROADCASTSS offset(AX), measure  \
	VBROADCASTSS offset(BX), step     \
	VSUBPS       measure, step, step  \
	VFMADD231PS  Y14, step, measure   \
	VMULPS       Y15, step, step

// func vectorDarkenLines(pixels []byte, a, b *gridPoint, share, reach float32)
TEXT ·vectorDarkenLines(SB), NOSPLIT, $0-48
	MOVQ         pixels_base+0(FP), DI
	MOVQ         pixels_len+8(FP), CX
	SHRQ         $2, CX
	JZ           done
	MOVQ         a+24(FP), AX
	MOVQ         b+32(FP), BX
	VBROADCASTSS share+40(FP), Y0
	VMULPS       counting<>(SB), Y0, Y14
	VBROADCASTSS eight<>(SB), Y15
	VMULPS       Y0, Y15, Y15
	START_MEASURE(gridPoint_weight, Y0, Y5)
	START_MEASURE(gridPoint_at, Y1, Y6)
	START_MEASURE(gridPoint_across, Y2, Y7)
	START_MEASURE(gridPoint_down, Y3, Y8)
	START_MEASURE(gridPoint_strength, Y4, Y9)
	VXORPS       Y14, Y14, Y14
	VBROADCASTSS one<>(SB), Y15

eight:
	// Y10 is the pixels between two lines.
	VBROADCASTSS tiny<>(SB), Y10
	VFMADD231PS  Y2, Y2, Y10
	VFMADD231PS  Y3, Y3, Y10
	VRSQRTPS     Y10, Y10
	VMULPS       Y0, Y0, Y11
	VMULPS       Y11, Y10, Y10

	// Y11 is the share of each pixel that a line covers.
	VDIVPS       Y0, Y1, Y11
	VROUNDPS     $0, Y11, Y12
	VSUBPS       Y12, Y11, Y12
	VBROADCASTSS allButSign<>(SB), Y11
	VANDPS       Y11, Y12, Y12
	VBROADCASTSS reach+44(FP), Y11
	VFNMADD231PS Y10, Y12, Y11
	SATURATE(Y11)

	// Y10 becomes the 256ths of its colour that each pixel loses.
	VBROADCASTSS leastSpacing<>(SB), Y12
	VSUBPS       Y12, Y10, Y10
	VBROADCASTSS perSpacing<>(SB), Y12
	VMULPS       Y12, Y10, Y10
	SATURATE(Y10)
	VBROADCASTSS byteValues<>(SB), Y12
	VMULPS       Y4, Y12, Y12
	VMULPS       Y11, Y10, Y10
	VMULPS       Y12, Y10, Y10

	// Those past the end lose nothing.
	VCVTSI2SSQ   CX, X14, X11
	VBROADCASTSS X11, Y11
	VCMPPS       GREATER, counting<>(SB), Y11, Y11
	VANDPS       Y11, Y10, Y10
	VCVTTPS2DQ   Y10, Y10

	// Red and blue are multiplied in the two halves of a word, and then green.
	VPSLLD       $16, Y10, Y11
	VPOR         Y10, Y11, Y11
	VMOVDQU      (DI), Y13
	VPBROADCASTD evenBytes<>(SB), Y12
	VPAND        Y13, Y12, Y12
	VPMULLW      Y11, Y12, Y12
	VPSRLW       $8, Y12, Y12
	VPSRLW       $8, Y13, Y11
	VPMULLW      Y10, Y11, Y11
	VPSUBB       Y12, Y13, Y13
	VPBROADCASTD greenByte<>(SB), Y12
	VPAND        Y12, Y11, Y11
	VPSUBB       Y11, Y13, Y13
	VMOVDQU      Y13, (DI)

	VADDPS Y5, Y0, Y0
	VADDPS Y6, Y1, Y1
	VADDPS Y7, Y2, Y2
	VADDPS Y8, Y3, Y3
	VADDPS Y9, Y4, Y4
	ADDQ   $32, DI
	SUBQ   $8, CX
	JGT    eight
	VZEROUPPER

done:
	RET

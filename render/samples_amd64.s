#include "go_asm.h"
#include "textflag.h"

// In this file a vector register holds one number for each of a pixel's four samples.

DATA one<>(SB)/8, $1.0
GLOBL one<>(SB), RODATA, $8

// Adding this to a depth leaves it in the low bits as a whole number, times depthScale. It is 1.5 * 2^52 / depthScale.
DATA depthToBits<>(SB)/8, $24576.0
GLOBL depthToBits<>(SB), RODATA, $8

// Names for the registers of vectorFillTriangle that last through its loops.
#define ROW DI
#define ROWS_END SI
#define ROW_BYTES R8
#define TRIANGLE R9
#define SAMPLE_Y Y15
#define ROW_DEPTH Y14 // at each sample of the row's first pixel
#define STEP Y13      // from one pixel's samples to the next's
#define ID Y12
#define WIDTH Y11
#define ONE Y10
#define SHIFT Y9      // sampleX
#define ZERO Y8
#define DEPTH_ACROSS Y7 // the change of depth with each pixel
#define DEPTH_DOWN Y6   // and with each row

// A triangle of up to this many pixels across is narrow, and a span of more than that many is long.
#define NARROW 20
#define LONG 12

// FIND_EDGES puts in Y1 and Y2 where the triangle's left and right edges cross the line of each of a row's samples.
// Y0 is then negative for the lines that cross it at all. It spoils Y3 to Y5.
#define FIND_EDGES \
	VBROADCASTSD (triangle_outline+outline_y)(TRIANGLE), Y0     \
	VSUBPD       Y0, SAMPLE_Y, Y0                               \ // how far below the top corner
	VBROADCASTSD (triangle_outline+outline_x)(TRIANGLE), Y3     \
	VBROADCASTSD (triangle_outline+outline_long)(TRIANGLE), Y1  \
	VFMADD213PD  Y3, Y0, Y1                                     \ // the long edge
	VBROADCASTSD (triangle_outline+outline_upper)(TRIANGLE), Y2 \
	VFMADD213PD  Y3, Y0, Y2                                     \ // the upper edge
	VBROADCASTSD (triangle_outline+outline_y+8)(TRIANGLE), Y4   \
	VSUBPD       Y4, SAMPLE_Y, Y4                               \ // how far below the middle corner
	VBROADCASTSD (triangle_outline+outline_x+8)(TRIANGLE), Y3   \
	VBROADCASTSD (triangle_outline+outline_lower)(TRIANGLE), Y5 \
	VFMADD231PD  Y5, Y4, Y3                                     \ // the lower edge
	VBLENDVPD    Y4, Y2, Y3, Y3                                 \
	VMAXPD       Y1, Y3, Y2                                     \
	VMINPD       Y1, Y3, Y1                                     \
	VBROADCASTSD (triangle_outline+outline_y+16)(TRIANGLE), Y3  \
	VSUBPD       Y3, SAMPLE_Y, Y3                               \ // how far below the bottom corner
	VANDNPD      Y3, Y0, Y0

// TO_SAMPLES turns the depths in Y0 into samples.
#define TO_SAMPLES \
	VBROADCASTSD depthToBits<>(SB), Y3 \
	VADDPD       Y3, Y0, Y0            \
	VPSLLQ       $const_idBits, Y0, Y0 \
	VPOR         ID, Y0, Y0

// TEST_SPAN is the depth test for the pixel at AX, where only some samples may be covered. It then moves on a pixel.
// Y0 is the samples, and Y1 and Y2 are how far each is past the left edge and past the right one.
// A sample is a positive float64 too, in the same order, which lets one instruction keep the greater.
#define TEST_SPAN \
	VANDNPD   Y2, Y1, Y3       \ // negative where it is covered
	VBLENDVPD Y3, Y0, ZERO, Y3 \
	VMAXPD    (AX), Y3, Y3     \
	VMOVUPD   Y3, (AX)         \
	VPADDQ    STEP, Y0, Y0     \
	VADDPD    ONE, Y1, Y1      \
	VADDPD    ONE, Y2, Y2      \
	ADDQ      $32, AX

// NEXT_ROW moves down a row, and compares that with the end.
#define NEXT_ROW \
	VADDPD ONE, SAMPLE_Y, SAMPLE_Y          \
	VADDPD DEPTH_DOWN, ROW_DEPTH, ROW_DEPTH \
	ADDQ   ROW_BYTES, ROW                   \
	CMPQ   ROW, ROWS_END

// TEST_WHOLE is the depth test for a pixel whose samples are all covered.
#define TEST_WHOLE(offset) \
	VMAXPD  offset(AX), Y0, Y3 \
	VMOVUPD Y3, offset(AX)     \
	VPADDQ  STEP, Y0, Y0

// func vectorFillTriangle(rows []pixel, width, top int, t *triangle, id int64, sampleY *[4]float64)
TEXT ·vectorFillTriangle(SB), NOSPLIT, $0-64
	MOVQ rows_base+0(FP), ROW
	MOVQ rows_len+8(FP), ROWS_END
	SHLQ $5, ROWS_END
	JZ   done
	ADDQ ROW, ROWS_END
	MOVQ width+24(FP), ROW_BYTES
	MOVQ t+40(FP), TRIANGLE

	VXORPD       ZERO, ZERO, ZERO
	VBROADCASTSD one<>(SB), ONE
	VMOVUPD      ·sampleX(SB), SHIFT
	MOVQ         id+48(FP), AX
	VMOVQ        AX, X0
	VPBROADCASTQ X0, ID
	SHLQ         $5, ROW_BYTES
	VCVTSI2SDQ   top+32(FP), X8, X0
	VBROADCASTSD X0, SAMPLE_Y
	MOVQ         sampleY+56(FP), AX
	VADDPD       (AX), SAMPLE_Y, SAMPLE_Y

	VBROADCASTSD (triangle_depth+gradient_dx)(TRIANGLE), DEPTH_ACROSS
	VBROADCASTSD (triangle_depth+gradient_dy)(TRIANGLE), DEPTH_DOWN
	VBROADCASTSD (triangle_depth+gradient_origin)(TRIANGLE), ROW_DEPTH
	VFMADD231PD  DEPTH_ACROSS, SHIFT, ROW_DEPTH
	VFMADD231PD  DEPTH_DOWN, SAMPLE_Y, ROW_DEPTH
	VBROADCASTSD depthToBits<>(SB), Y5
	VADDPD       Y5, DEPTH_ACROSS, STEP
	VPSLLQ       $const_idBits, STEP, STEP

	// Finding a row's own ends takes longer than testing every pixel across a narrow triangle.
	MOVLQSX triangle_left(TRIANGLE), CX
	MOVLQSX triangle_right(TRIANGLE), DX
	SUBQ    CX, DX
	JLE     finish
	CMPQ    DX, $NARROW
	JGT     wide

	VCVTSI2SDQ   CX, X8, X0
	VBROADCASTSD X0, Y0
	VADDPD       Y0, SHIFT, SHIFT
	VFMADD231PD  DEPTH_ACROSS, Y0, ROW_DEPTH
	SHLQ         $5, CX
	SHLQ         $5, DX

narrowRow:
	FIND_EDGES
	VSUBPD    Y1, SHIFT, Y1
	VSUBPD    Y2, SHIFT, Y2
	VBLENDVPD Y0, Y2, ZERO, Y2
	VMOVAPD   ROW_DEPTH, Y0
	TO_SAMPLES
	LEAQ      (ROW)(CX*1), AX
	LEAQ      (AX)(DX*1), BX

narrowSpan:
	TEST_SPAN
	CMPQ AX, BX
	JLT  narrowSpan
	NEXT_ROW
	JLT  narrowRow
	JMP  finish

wide:
	VCVTSI2SDQ   width+24(FP), X8, X0
	VBROADCASTSD X0, WIDTH

row:
	// Y1 is each line's first pixel, and Y2 the one after its last. A line with none runs from the width to zero.
	FIND_EDGES
	VSUBPD    SHIFT, Y1, Y1
	VSUBPD    SHIFT, Y2, Y2
	VROUNDPD  $2, Y1, Y1
	VROUNDPD  $2, Y2, Y2
	VMAXPD    ZERO, Y1, Y1
	VMINPD    WIDTH, Y2, Y2
	VCMPPD    $1, Y2, Y1, Y3
	VANDPD    Y3, Y0, Y0
	VBLENDVPD Y0, Y1, WIDTH, Y1
	VBLENDVPD Y0, Y2, ZERO, Y2

	// AX is the least of the firsts, and BX the greatest of the ends.
	VSUBPD       Y2, ZERO, Y3
	VUNPCKLPD    Y3, Y1, Y4
	VUNPCKHPD    Y3, Y1, Y5
	VMINPD       Y4, Y5, Y3
	VEXTRACTF128 $1, Y3, X0
	VMINPD       X0, X3, X3
	VCVTTPD2DQX  X3, X0
	VMOVD        X0, AX
	VPEXTRD      $1, X0, BX
	NEGL         BX
	CMPQ         AX, BX
	JGE          nextRow
	SHLQ         $5, AX
	SHLQ         $5, BX
	ADDQ         ROW, AX
	ADDQ         ROW, BX

	VBROADCASTSD X3, Y3
	VMOVAPD      ROW_DEPTH, Y0
	VFMADD231PD  DEPTH_ACROSS, Y3, Y0
	VSUBPD       Y1, Y3, Y1
	VSUBPD       Y2, Y3, Y2
	TO_SAMPLES

	// A long span has a middle, from CX up to DX, where all four lines are covered.
	LEAQ         (LONG*32)(AX), CX
	CMPQ         CX, BX
	JGE          spanEnd
	VMAXPD       Y4, Y5, Y3
	VEXTRACTF128 $1, Y3, X4
	VMAXPD       X4, X3, X3
	VCVTTPD2DQX  X3, X3
	VMOVD        X3, CX
	VPEXTRD      $1, X3, DX
	NEGL         DX
	SUBQ         CX, DX
	ANDQ         $~3, DX
	JLE          spanEnd
	VCVTSI2SDQ   DX, X8, X4
	VBROADCASTSD X4, Y4
	ADDQ         CX, DX
	SHLQ         $5, CX
	SHLQ         $5, DX
	ADDQ         ROW, CX
	ADDQ         ROW, DX
	CMPQ         AX, CX
	JGE          spanMiddle

spanStart:
	TEST_SPAN
	CMPQ AX, CX
	JLT  spanStart

spanMiddle:
	TEST_WHOLE(0)
	TEST_WHOLE(32)
	TEST_WHOLE(64)
	TEST_WHOLE(96)
	ADDQ   $128, AX
	CMPQ   AX, DX
	JLT    spanMiddle
	VADDPD Y4, Y2, Y2
	CMPQ   AX, BX
	JGE    nextRow

spanEnd:
	TEST_SPAN
	CMPQ AX, BX
	JLT  spanEnd

nextRow:
	NEXT_ROW
	JLT row

finish:
	VZEROUPPER

done:
	RET

// LOAD_IDS loads the triangles of the pixel at an offset from SI, counting all after the last as that.
#define LOAD_IDS(offset, into) \
	VPAND   offset(SI), Y15, into \
	VPMINUD Y14, into, into

// NOTE_CHANGE writes down pixel CX, keeps that only if two sets of triangles differ, and moves on a pixel.
#define NOTE_CHANGE(difference) \
	MOVL   CX, (DI)(AX*4)         \
	VPTEST difference, difference \
	SETNE  DX                     \
	ADDQ   DX, AX                 \
	INCQ   CX

// func vectorFindChanges(changes []int32, row []pixel, lastID int) int
TEXT ·vectorFindChanges(SB), NOSPLIT, $0-64
	MOVQ         changes_base+0(FP), DI
	MOVQ         row_base+24(FP), SI
	MOVQ         row_len+32(FP), BX
	MOVQ         $const_idMask, AX
	VMOVQ        AX, X15
	VPBROADCASTQ X15, Y15
	MOVQ         lastID+48(FP), AX
	VMOVQ        AX, X14
	VPBROADCASTQ X14, Y14
	XORQ         AX, AX    // the count of changes
	XORQ         DX, DX
	MOVQ         $1, CX    // the next pixel
	LEAQ         -4(BX), R8
	LOAD_IDS(0, Y0)        // of the pixel before it
	JMP          moreFours

four:
	LOAD_IDS(32, Y1)
	LOAD_IDS(64, Y2)
	LOAD_IDS(96, Y3)
	VPXOR  Y0, Y1, Y4
	LOAD_IDS(128, Y0)
	VPXOR  Y1, Y2, Y5
	VPXOR  Y2, Y3, Y6
	VPXOR  Y3, Y0, Y7
	ADDQ   $128, SI
	VPOR   Y4, Y5, Y1
	VPOR   Y6, Y7, Y2
	VPOR   Y1, Y2, Y1
	VPTEST Y1, Y1
	JNE    changed
	ADDQ   $4, CX

moreFours:
	CMPQ CX, R8
	JLE  four

one:
	CMPQ    CX, BX
	JGE     done
	LOAD_IDS(32, Y1)
	VPXOR   Y0, Y1, Y4
	NOTE_CHANGE(Y4)
	VMOVDQA Y1, Y0
	ADDQ    $32, SI
	JMP     one

changed:
	NOTE_CHANGE(Y4)
	NOTE_CHANGE(Y5)
	NOTE_CHANGE(Y6)
	NOTE_CHANGE(Y7)
	JMP moreFours

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET

#include "go_asm.h"
#include "textflag.h"

// These follow plainByteTile. AX is the byteTile. SI and DI walk rows 0 and 3 of the levels, whose stride is R8.
// BX walks the weights, and R10 those to prefetch.

#define BEGIN \
	MOVQ byteTile_depth(AX), R8; MOVQ R8, CX; \
	MOVQ byteTile_levels(AX), SI; LEAQ (SI)(R8*2), DI; ADDQ R8, DI; \
	MOVQ byteTile_weights(AX), BX; \
	MOVQ byteTile_ahead(AX), R10; ADDQ BX, R10

#define NEXT(columns) \
	PREFETCHT1 (R10); ADDQ $(columns*const_group/const_prefetchShares), R10; \
	ADDQ $4, SI; ADDQ $4, DI; ADDQ $64, BX; SUBQ $4, CX; JNZ step

// From here on DI walks out by R8, SI base by R9, and CX the ranges. BX is the steps and DX the sums.
#define FINISH \
	MOVQ byteTile_out(AX), DI; MOVQ (byteTile_out+Matrix_Stride)(AX), R8; \
	MOVQ byteTile_base(AX), SI; MOVQ (byteTile_base+Matrix_Stride)(AX), R9; \
	MOVQ byteTile_ranges(AX), CX; MOVQ byteTile_steps(AX), BX; MOVQ byteTile_sums(AX), DX

#define RANGE(zero, step) VBROADCASTSS rowRange_zero(CX), zero; VBROADCASTSS rowRange_step(CX), step
#define DOWN LEAQ (DI)(R8*4), DI; LEAQ (SI)(R9*4), SI; ADDQ $rowRange__size, CX
#define STORE(at, s, zero, step) \
	VCVTDQ2PS s, s; VMULPS at(BX), s, s; VFMADD213PS at(SI), step, s; VFMADD231PS at(DX), zero, s; VMOVUPS s, at(DI)

// With 256 bits, Y0 to Y11 hold the tile, two registers a row.

#define CLEAR2(a, b) VPXOR a, a, a; VPXOR b, b, b
#define CLEAR_Y CLEAR2(Y0, Y1); CLEAR2(Y2, Y3); CLEAR2(Y4, Y5); CLEAR2(Y6, Y7); CLEAR2(Y8, Y9); CLEAR2(Y10, Y11)
#define STORE2(a, b) RANGE(Y14, Y15); STORE(0, a, Y14, Y15); STORE(32, b, Y14, Y15); DOWN
#define STORE_Y STORE2(Y0, Y1); STORE2(Y2, Y3); STORE2(Y4, Y5); STORE2(Y6, Y7); STORE2(Y8, Y9); STORE2(Y10, Y11)

// Y15 holds ones, which widen the sums of pairs. No register is left for the second half of the weights.
#define PAIRS(at, lo, hi) \
	VPBROADCASTD at, Y14; \
	VPMADDUBSW Y12, Y14, Y13; VPMADDUBSW 32(BX), Y14, Y14; \
	VPMADDWD Y15, Y13, Y13; VPMADDWD Y15, Y14, Y14; \
	VPADDD Y13, lo, lo; VPADDD Y14, hi, hi

// VNNI is VPDPBUSD Yw, Y14, Ys in its VEX form, for a w of 8 or more. Go's assembler has only the AVX-512 form.
#define VNNI(w, s) BYTE $0xc4; BYTE $(0xc2-((s>>3)<<7)); BYTE $0x0d; BYTE $0x50; BYTE $(0xc0+((s&7)<<3)+(w&7))
#define QUADS(at, lo, hi) VPBROADCASTD at, Y14; VNNI(12, lo); VNNI(13, hi)

// With 512 bits, Z0 to Z23 hold the tile, four registers a row, and Z24 to Z27 the weights.

#define CLEAR4(a, b, c, d) VPXORD a, a, a; VPXORD b, b, b; VPXORD c, c, c; VPXORD d, d, d
#define WIDE(at, a, b, c, d) \
	VPBROADCASTD at, Z28; VPDPBUSD Z24, Z28, a; VPDPBUSD Z25, Z28, b; VPDPBUSD Z26, Z28, c; VPDPBUSD Z27, Z28, d
#define STORE4(a, b, c, d) \
	RANGE(Z28, Z29); STORE(0, a, Z28, Z29); STORE(64, b, Z28, Z29); STORE(128, c, Z28, Z29); STORE(192, d, Z28, Z29); DOWN

// func byteTileAVX2(t *byteTile)
TEXT ·byteTileAVX2(SB), NOSPLIT, $0-8
	MOVQ     t+0(FP), AX
	BEGIN
	CLEAR_Y
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $15, Y15, Y15
	PCALIGN  $64

step:
	VMOVDQU (BX), Y12
	PAIRS((SI), Y0, Y1)
	PAIRS((SI)(R8*1), Y2, Y3)
	PAIRS((SI)(R8*2), Y4, Y5)
	PAIRS((DI), Y6, Y7)
	PAIRS((DI)(R8*1), Y8, Y9)
	PAIRS((DI)(R8*2), Y10, Y11)
	NEXT(16)
	FINISH
	STORE_Y
	VZEROUPPER
	RET

// func byteTileAVXVNNI(t *byteTile)
TEXT ·byteTileAVXVNNI(SB), NOSPLIT, $0-8
	MOVQ    t+0(FP), AX
	BEGIN
	CLEAR_Y
	PCALIGN $64

step:
	VMOVDQU (BX), Y12
	VMOVDQU 32(BX), Y13
	QUADS((SI), 0, 1)
	QUADS((SI)(R8*1), 2, 3)
	QUADS((SI)(R8*2), 4, 5)
	QUADS((DI), 6, 7)
	QUADS((DI)(R8*1), 8, 9)
	QUADS((DI)(R8*2), 10, 11)
	NEXT(16)
	FINISH
	STORE_Y
	VZEROUPPER
	RET

// func byteTileAVX512(t *byteTile)
TEXT ·byteTileAVX512(SB), NOSPLIT, $0-8
	MOVQ    t+0(FP), AX
	BEGIN
	MOVQ    R8, R9
	SHLQ    $4, R9          // from one 16 columns' weights to the next
	LEAQ    (R9)(R9*2), R11
	CLEAR4(Z0, Z1, Z2, Z3)
	CLEAR4(Z4, Z5, Z6, Z7)
	CLEAR4(Z8, Z9, Z10, Z11)
	CLEAR4(Z12, Z13, Z14, Z15)
	CLEAR4(Z16, Z17, Z18, Z19)
	CLEAR4(Z20, Z21, Z22, Z23)
	PCALIGN $64

step:
	VMOVDQU32 (BX), Z24
	VMOVDQU32 (BX)(R9*1), Z25
	VMOVDQU32 (BX)(R9*2), Z26
	VMOVDQU32 (BX)(R11*1), Z27
	WIDE((SI), Z0, Z1, Z2, Z3)
	WIDE((SI)(R8*1), Z4, Z5, Z6, Z7)
	WIDE((SI)(R8*2), Z8, Z9, Z10, Z11)
	WIDE((DI), Z12, Z13, Z14, Z15)
	WIDE((DI)(R8*1), Z16, Z17, Z18, Z19)
	WIDE((DI)(R8*2), Z20, Z21, Z22, Z23)
	NEXT(64)
	FINISH
	STORE4(Z0, Z1, Z2, Z3)
	STORE4(Z4, Z5, Z6, Z7)
	STORE4(Z8, Z9, Z10, Z11)
	STORE4(Z12, Z13, Z14, Z15)
	STORE4(Z16, Z17, Z18, Z19)
	STORE4(Z20, Z21, Z22, Z23)
	VZEROUPPER
	RET

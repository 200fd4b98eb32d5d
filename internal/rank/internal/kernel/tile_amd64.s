#include "textflag.h"

// Twelve registers hold the tile, two a row. SI and DI walk rows 0 and 3 of a, whose stride is R8. BX walks b, by R9.
// SIZE is the bytes in a register.

#define LOAD(lo, hi) VMOVUPS (R10), lo; VMOVUPS SIZE(R10), hi; LEAQ (R10)(R11*4), R10
#define STORE(lo, hi) VMOVUPS lo, (AX); VMOVUPS hi, SIZE(AX); LEAQ (AX)(DX*4), AX
#define ROW(at, x, b0, b1, lo, hi) VBROADCASTSS at, x; VFMADD231PS b0, x, lo; VFMADD231PS b1, x, hi

#define TILE(s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, b0, b1, x) \
	LOAD(s0, s1); LOAD(s2, s3); LOAD(s4, s5); LOAD(s6, s7); LOAD(s8, s9); LOAD(s10, s11); \
	SHLQ $2, R8; SHLQ $2, R9; LEAQ (SI)(R8*2), DI; ADDQ R8, DI; \
	PCALIGN $32; \
step: \
	VMOVUPS (BX), b0; VMOVUPS SIZE(BX), b1; \
	ROW((SI), x, b0, b1, s0, s1); \
	ROW((SI)(R8*1), x, b0, b1, s2, s3); \
	ROW((SI)(R8*2), x, b0, b1, s4, s5); \
	ROW((DI), x, b0, b1, s6, s7); \
	ROW((DI)(R8*1), x, b0, b1, s8, s9); \
	ROW((DI)(R8*2), x, b0, b1, s10, s11); \
	ADDQ $4, SI; ADDQ $4, DI; ADDQ R9, BX; DECQ CX; JNZ step; \
	STORE(s0, s1); STORE(s2, s3); STORE(s4, s5); STORE(s6, s7); STORE(s8, s9); STORE(s10, s11); \
	VZEROUPPER

#define ARGUMENTS \
	MOVQ out_Data_base+0(FP), AX; MOVQ out_Stride+24(FP), DX; \
	MOVQ base_Data_base+32(FP), R10; MOVQ base_Stride+56(FP), R11; \
	MOVQ a_Data_base+64(FP), SI; MOVQ a_Stride+88(FP), R8; \
	MOVQ b_Data_base+96(FP), BX; MOVQ b_Stride+120(FP), R9; \
	MOVQ depth+128(FP), CX

// HALVES loads four numbers from one row and four from the row four below. R8 is the stride.
#define HALVES(x, y) VMOVUPS (SI), x; VINSERTF128 $1, (SI)(R8*4), y, y; ADDQ R8, SI
#define PUT(mask, a, b) VSHUFPS mask, b, a, Y0; VMOVUPS Y0, (AX); ADDQ DX, AX

// FOUR transposes the four columns at SI.
#define FOUR \
	HALVES(X0, Y0); HALVES(X1, Y1); HALVES(X2, Y2); HALVES(X3, Y3); \
	VUNPCKLPS Y1, Y0, Y4; VUNPCKHPS Y1, Y0, Y5; VUNPCKLPS Y3, Y2, Y6; VUNPCKHPS Y3, Y2, Y7; \
	PUT($0x44, Y4, Y6); PUT($0xee, Y4, Y6); PUT($0x44, Y5, Y7); PUT($0xee, Y5, Y7)

#define SIZE 32

// func tileAVX2(out, base, a, b Matrix, depth int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-136
	ARGUMENTS
	TILE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14)
	RET

#undef SIZE
#define SIZE 64

// func doubleTileAVX512(out, base, a, b Matrix, depth int)
TEXT ·doubleTileAVX512(SB), NOSPLIT, $0-136
	ARGUMENTS
	TILE(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12, Z13, Z14)
	RET

// func transposeAVX2(out, in Matrix)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-64
	MOVQ out_Data_base+0(FP), AX
	MOVQ out_Stride+24(FP), DX
	MOVQ in_Data_base+32(FP), SI
	MOVQ in_Stride+56(FP), R8
	SHLQ $2, DX
	SHLQ $2, R8
	LEAQ 16(SI), DI
	FOUR
	MOVQ DI, SI
	FOUR
	VZEROUPPER
	RET

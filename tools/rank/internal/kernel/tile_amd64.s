#include "textflag.h"

// Y0 to Y11 hold the tile, two registers a row. SI and DI walk rows 0 and 3 of a, whose stride is R8.

#define LOAD(lo, hi) VMOVUPS (AX), lo; VMOVUPS 32(AX), hi; LEAQ (AX)(DX*4), AX
#define STORE(lo, hi) VMOVUPS lo, (AX); VMOVUPS hi, 32(AX); LEAQ (AX)(DX*4), AX
#define ROW(at, x, lo, hi) VBROADCASTSS at, x; VFMADD231PS Y12, x, lo; VFMADD231PS Y13, x, hi

// func tileAVX2(out, base, a, b Matrix, depth int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-136
	MOVQ base_Data_base+32(FP), AX
	MOVQ base_Stride+56(FP), DX
	LOAD(Y0, Y1)
	LOAD(Y2, Y3)
	LOAD(Y4, Y5)
	LOAD(Y6, Y7)
	LOAD(Y8, Y9)
	LOAD(Y10, Y11)

	MOVQ a_Data_base+64(FP), SI
	MOVQ a_Stride+88(FP), R8
	SHLQ $2, R8
	LEAQ (SI)(R8*2), DI
	ADDQ R8, DI
	MOVQ b_Data_base+96(FP), BX
	MOVQ b_Stride+120(FP), R9
	SHLQ $2, R9
	MOVQ depth+128(FP), CX

	PCALIGN $32
step:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ROW((SI), Y14, Y0, Y1)
	ROW((SI)(R8*1), Y15, Y2, Y3)
	ROW((SI)(R8*2), Y14, Y4, Y5)
	ROW((DI), Y15, Y6, Y7)
	ROW((DI)(R8*1), Y14, Y8, Y9)
	ROW((DI)(R8*2), Y15, Y10, Y11)
	ADDQ $4, SI
	ADDQ $4, DI
	ADDQ R9, BX
	DECQ CX
	JNZ  step

	MOVQ out_Data_base+0(FP), AX
	MOVQ out_Stride+24(FP), DX
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET

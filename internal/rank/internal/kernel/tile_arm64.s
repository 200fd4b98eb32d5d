#include "textflag.h"

// V8 to V31 hold the tile, four registers a row. V0 to V3 hold a row of b. R4 to R9 walk the rows of a.

#define ROW(at, x, s0, s1, s2, s3) \
	VLD1R.P 4(at), [x.S4]; \
	VFMLA V0.S4, x.S4, s0.S4; VFMLA V1.S4, x.S4, s1.S4; \
	VFMLA V2.S4, x.S4, s2.S4; VFMLA V3.S4, x.S4, s3.S4

// func tileNEON(out, base, a, b Matrix, depth int)
TEXT ·tileNEON(SB), NOSPLIT, $0-136
	MOVD   base_Data_base+32(FP), R0
	MOVD   base_Stride+56(FP), R1
	LSL    $2, R1
	VLD1.P (R0)(R1), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P (R0)(R1), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1.P (R0)(R1), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1.P (R0)(R1), [V20.S4, V21.S4, V22.S4, V23.S4]
	VLD1.P (R0)(R1), [V24.S4, V25.S4, V26.S4, V27.S4]
	VLD1   (R0), [V28.S4, V29.S4, V30.S4, V31.S4]

	MOVD a_Data_base+64(FP), R4
	MOVD a_Stride+88(FP), R1
	ADD  R1<<2, R4, R5
	ADD  R1<<2, R5, R6
	ADD  R1<<2, R6, R7
	ADD  R1<<2, R7, R8
	ADD  R1<<2, R8, R9
	MOVD b_Data_base+96(FP), R0
	MOVD b_Stride+120(FP), R1
	LSL  $2, R1
	MOVD depth+128(FP), R2

step:
	VLD1.P (R0)(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	ROW(R4, V4, V8, V9, V10, V11)
	ROW(R5, V5, V12, V13, V14, V15)
	ROW(R6, V6, V16, V17, V18, V19)
	ROW(R7, V7, V20, V21, V22, V23)
	ROW(R8, V4, V24, V25, V26, V27)
	ROW(R9, V5, V28, V29, V30, V31)
	SUBS   $1, R2
	BNE    step

	MOVD   out_Data_base+0(FP), R0
	MOVD   out_Stride+24(FP), R1
	LSL    $2, R1
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R0)(R1)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], (R0)(R1)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], (R0)(R1)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], (R0)(R1)
	VST1.P [V24.S4, V25.S4, V26.S4, V27.S4], (R0)(R1)
	VST1   [V28.S4, V29.S4, V30.S4, V31.S4], (R0)
	RET

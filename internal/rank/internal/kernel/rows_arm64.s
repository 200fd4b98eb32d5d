#include "textflag.h"
#include "neon_arm64.h"

// These follow their plain versions. R0 is the row and R1 its length. A pass walks it with R2, and counts down in R3.

#define PASS MOVD R0, R2; MOVD R1, R3
#define NEXT(loop) SUBS $4, R3; BNE loop

// CONSTANTS loads nine numbers into V16 to V24.
#define CONSTANTS(name) \
	MOVD $name(SB), R4; \
	VLD4R.P 16(R4), [V16.S4, V17.S4, V18.S4, V19.S4]; VLD4R.P 16(R4), [V20.S4, V21.S4, V22.S4, V23.S4]; VLD1R (R4), [V24.S4]

// HORNER sets V2 to the polynomial in t whose coefficients are V16 to V21 and last, highest first. It spoils V3.
#define HORNER(t, last) \
	VMOV V17.B16, V3.B16; FMLA4(3, 16, t); VMOV V18.B16, V2.B16; FMLA4(2, 3, t); \
	VMOV V19.B16, V3.B16; FMLA4(3, 2, t); VMOV V20.B16, V2.B16; FMLA4(2, 3, t); \
	VMOV V21.B16, V3.B16; FMLA4(3, 2, t); VMOV last.B16, V2.B16; FMLA4(2, 3, t)

#define BUTTERFLY(sum, difference, a, b) FADD4(sum, a, b); FSUB4(difference, a, b)
#define GET(v) VLD1.P (R2)(R3), [v.S4]
#define PUT(v, n) VST1.P [v.S4], (R2)(R3); FMIN4(30, 30, n); FMAX4(31, 31, n)
#define LEVELS(v) FSUB4(v, v, 30); FMUL4(v, v, 31); FCVTNS4(v, v)

// func geluNEON(x []float32)
TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD  x_base+0(FP), R2
	MOVD  x_len+8(FP), R3
	CONSTANTS(·geluConstants)
	VMOVI $0, V6.B16

each:
	VLD1   (R2), [V0.S4]
	FABS4(1, 0)
	FMIN4(1, 1, 23) // t
	HORNER(1, V22)
	FMUL4(2, 2, 2)
	FMUL4(2, 2, 2)
	FMUL4(2, 2, 2)
	FMUL4(2, 2, 2)
	FDIV4(1, 1, 2)
	FMAX4(0, 0, 6)
	FMLS4(0, 1, 24)
	VST1.P [V0.S4], 16(R2)
	NEXT(each)
	RET

// func softmaxNEON(x []float32)
TEXT ·softmaxNEON(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	CONSTANTS(·softmaxConstants)
	VLD1 (R0), [V6.S4]
	PASS

top:
	VLD1.P 16(R2), [V0.S4]
	FMAX4(6, 6, 0)
	NEXT(top)
	SPREAD_MAX(6)
	VMOVI  $0, V5.B16
	PASS

exponentials:
	VLD1   (R2), [V0.S4]
	FSUB4(0, 0, 6)
	FMAX4(0, 0, 22)
	FMUL4(1, 0, 23)
	FCVTNS4(1, 1) // n
	SCVTF4(2, 1)
	FMLS4(0, 2, 24) // r
	HORNER(0, V21)
	VSHL   $23, V1.S4, V1.S4
	VADD   V1.S4, V2.S4, V2.S4
	FADD4(5, 5, 2)
	VST1.P [V2.S4], 16(R2)
	NEXT(exponentials)
	SPREAD_SUM(5)
	FDIV4(5, 21, 5)
	PASS

shares:
	VLD1   (R2), [V0.S4]
	FMUL4(0, 0, 5)
	VST1.P [V0.S4], 16(R2)
	NEXT(shares)
	RET

// func normalizeNEON(x, standard, scale, shift []float32, epsilon float32)
TEXT ·normalizeNEON(SB), NOSPLIT, $0-100
	MOVD  x_base+0(FP), R0
	MOVD  x_len+8(FP), R1
	MOVD  standard_base+24(FP), R4
	MOVD  scale_base+48(FP), R5
	MOVD  shift_base+72(FP), R6
	MOVWU epsilon+96(FP), R7
	VDUP  R7, V8.S4
	VDUP  R1, V7.S4
	SCVTF4(7, 7)
	VMOVI $0, V6.B16
	VMOVI $0, V5.B16
	PASS

mean:
	VLD1.P 16(R2), [V0.S4]
	FADD4(6, 6, 0)
	NEXT(mean)
	SPREAD_SUM(6)
	FDIV4(6, 6, 7)
	PASS

variance:
	VLD1.P 16(R2), [V0.S4]
	FSUB4(0, 0, 6)
	FMLA4(5, 0, 0)
	NEXT(variance)
	SPREAD_SUM(5)
	FMLA4(5, 7, 8)
	FDIV4(5, 7, 5)
	FSQRT4(5, 5) // the factor
	PASS

each:
	VLD1   (R2), [V0.S4]
	VLD1.P 16(R5), [V1.S4]
	VLD1.P 16(R6), [V2.S4]
	FSUB4(0, 0, 6)
	FMUL4(0, 0, 5)
	FMLA4(2, 0, 1)
	VST1.P [V0.S4], 16(R4)
	VST1.P [V2.S4], 16(R2)
	NEXT(each)
	RET

// func rotateNEON(out, x []float32) (low, high float32)
TEXT ·rotateNEON(SB), NOSPLIT, $0-56
	MOVD out_base+0(FP), R4
	MOVD x_base+24(FP), R0
	MOVD x_len+32(FP), R1
	LSR  $1, R1, R3      // an eighth of the row, in bytes
	MOVD $0x7f800000, R5 // infinity
	VDUP R5, V30.S4
	MOVD $0xff800000, R5
	VDUP R5, V31.S4

each:
	MOVD  R0, R2
	GET(V0); GET(V1); GET(V2); GET(V3); GET(V4); GET(V5); GET(V6); GET(V7)
	BUTTERFLY(8, 9, 0, 1); BUTTERFLY(10, 11, 2, 3); BUTTERFLY(12, 13, 4, 5); BUTTERFLY(14, 15, 6, 7)
	BUTTERFLY(0, 2, 8, 10); BUTTERFLY(1, 3, 9, 11); BUTTERFLY(4, 6, 12, 14); BUTTERFLY(5, 7, 13, 15)
	BUTTERFLY(8, 12, 0, 4); BUTTERFLY(9, 13, 1, 5); BUTTERFLY(10, 14, 2, 6); BUTTERFLY(11, 15, 3, 7)
	MOVD  R4, R2
	PUT(V8, 8); PUT(V9, 9); PUT(V10, 10); PUT(V11, 11); PUT(V12, 12); PUT(V13, 13); PUT(V14, 14); PUT(V15, 15)
	ADD   $16, R0
	ADD   $16, R4
	SUBS  $32, R1
	BNE   each
	SPREAD_MIN(30)
	SPREAD_MAX(31)
	FMOVS F30, low+48(FP)
	FMOVS F31, high+52(FP)
	RET

// func roundNEON(levels []byte, x []float32, low, factor float32)
TEXT ·roundNEON(SB), NOSPLIT, $0-56
	MOVD  levels_base+0(FP), R4
	MOVD  x_base+24(FP), R0
	MOVD  x_len+32(FP), R1
	MOVWU low+48(FP), R5
	VDUP  R5, V30.S4
	MOVWU factor+52(FP), R5
	VDUP  R5, V31.S4
	VMOVI $0x80, V29.B16 // signBit

each:
	VLD1.P 64(R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	LEVELS(0); LEVELS(1); LEVELS(2); LEVELS(3)
	VUZP1  V1.H8, V0.H8, V0.H8
	VUZP1  V3.H8, V2.H8, V2.H8
	VUZP1  V2.B16, V0.B16, V0.B16
	VEOR   V29.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R4)
	SUBS   $16, R1
	BNE    each
	RET

// The bodies of the row functions, for either width of vector. They follow their plain versions.
// The including file defines V0 to V15, LANES, and SPREAD(op, v, spare), which folds v's lanes into all of them.
// SI is the row, CX its length and AX the place in it.

#define NEXT(loop) ADDQ $LANES, AX; CMPQ AX, CX; JLT loop

// CONSTANTS loads nine numbers into V7 to V15.
#define CONSTANTS(name) \
	LEAQ name(SB), BX; \
	VBROADCASTSS 0(BX), V7; VBROADCASTSS 4(BX), V8; VBROADCASTSS 8(BX), V9; \
	VBROADCASTSS 12(BX), V10; VBROADCASTSS 16(BX), V11; VBROADCASTSS 20(BX), V12; \
	VBROADCASTSS 24(BX), V13; VBROADCASTSS 28(BX), V14; VBROADCASTSS 32(BX), V15

// HORNER sets p to the polynomial in t whose coefficients are V7 to V12 and last, highest first.
#define HORNER(t, last, p) \
	VMOVAPS V7, p; VFMADD213PS V8, t, p; VFMADD213PS V9, t, p; VFMADD213PS V10, t, p; \
	VFMADD213PS V11, t, p; VFMADD213PS V12, t, p; VFMADD213PS last, t, p

// V1 is t.
#define GELU \
	CONSTANTS(·geluConstants); \
	VXORPS       V6, V6, V6; \
	XORQ         AX, AX; \
each: \
	VMOVUPS      (SI)(AX*4), V0; \
	VSUBPS       V0, V6, V1; \
	VMAXPS       V0, V1, V1; \
	VMINPS       V14, V1, V1; \
	HORNER(V1, V13, V2); \
	VMULPS       V2, V2, V2; \
	VMULPS       V2, V2, V2; \
	VMULPS       V2, V2, V2; \
	VMULPS       V2, V2, V2; \
	VDIVPS       V2, V1, V1; \
	VMAXPS       V0, V6, V0; \
	VFNMADD231PS V15, V1, V0; \
	VMOVUPS      V0, (SI)(AX*4); \
	NEXT(each); \
	VZEROUPPER

// V6 is the top score and V5 the sum. V1 is exp's n, and V0 its r.
#define SOFTMAX \
	CONSTANTS(·softmaxConstants); \
	VMOVUPS      (SI), V6; \
	XORQ         AX, AX; \
top: \
	VMAXPS       (SI)(AX*4), V6, V6; \
	NEXT(top); \
	SPREAD(VMAXPS, V6, V0); \
	VXORPS       V5, V5, V5; \
	XORQ         AX, AX; \
exponentials: \
	VMOVUPS      (SI)(AX*4), V0; \
	VSUBPS       V6, V0, V0; \
	VMAXPS       V0, V13, V0; \
	VMULPS       V14, V0, V1; \
	VCVTPS2DQ    V1, V1; \
	VCVTDQ2PS    V1, V2; \
	VFNMADD231PS V15, V2, V0; \
	HORNER(V0, V12, V2); \
	VPSLLD       $23, V1, V1; \
	VPADDD       V1, V2, V2; \
	VADDPS       V2, V5, V5; \
	VMOVUPS      V2, (SI)(AX*4); \
	NEXT(exponentials); \
	SPREAD(VADDPS, V5, V0); \
	VDIVPS       V5, V12, V5; \
	XORQ         AX, AX; \
shares: \
	VMULPS       (SI)(AX*4), V5, V0; \
	VMOVUPS      V0, (SI)(AX*4); \
	NEXT(shares); \
	VZEROUPPER

// DI is standard, BX scale, DX shift and V8 epsilon. V7 is the length, V6 the mean and V5 the factor.
#define NORMALIZE \
	VMOVQ        CX, X7; \
	VPBROADCASTD X7, V7; \
	VCVTDQ2PS    V7, V7; \
	VXORPS       V6, V6, V6; \
	XORQ         AX, AX; \
mean: \
	VADDPS       (SI)(AX*4), V6, V6; \
	NEXT(mean); \
	SPREAD(VADDPS, V6, V0); \
	VDIVPS       V7, V6, V6; \
	VXORPS       V5, V5, V5; \
	XORQ         AX, AX; \
variance: \
	VSUBPS       (SI)(AX*4), V6, V0; \
	VFMADD231PS  V0, V0, V5; \
	NEXT(variance); \
	SPREAD(VADDPS, V5, V0); \
	VFMADD231PS  V7, V8, V5; \
	VDIVPS       V5, V7, V5; \
	VSQRTPS      V5, V5; \
	XORQ         AX, AX; \
each: \
	VMOVUPS      (SI)(AX*4), V0; \
	VSUBPS       V6, V0, V0; \
	VMULPS       V5, V0, V0; \
	VMOVUPS      V0, (DI)(AX*4); \
	VMOVUPS      (BX)(AX*4), V1; \
	VFMADD213PS  (DX)(AX*4), V1, V0; \
	VMOVUPS      V0, (SI)(AX*4); \
	NEXT(each); \
	VZEROUPPER

#define BUTTERFLY(a, b) VSUBPS b, a, V8; VADDPS b, a, a; VMOVAPS V8, b
#define EXTREME(op, v) \
	op V0, V1, V8; op V2, V3, V9; op V4, V5, V10; op V6, V7, V11; op V8, V9, V8; op V10, V11, V10; op V8, V10, V8; op V8, v, v

// DI is out. BX is an eighth of the row in bytes, and R8 to R10 are three, five and seven eighths.
// The range ends up in V14 and V15.
#define ROTATE \
	SHRQ $1, CX; MOVQ CX, BX; \
	LEAQ (BX)(BX*2), R8; LEAQ (BX)(BX*4), R9; LEAQ (R8)(BX*4), R10; \
	VPBROADCASTD infinities<>+0(SB), V14; VPBROADCASTD infinities<>+4(SB), V15; \
each: \
	VMOVUPS (SI), V0; VMOVUPS (SI)(BX*1), V1; VMOVUPS (SI)(BX*2), V2; VMOVUPS (SI)(R8*1), V3; \
	VMOVUPS (SI)(BX*4), V4; VMOVUPS (SI)(R9*1), V5; VMOVUPS (SI)(R8*2), V6; VMOVUPS (SI)(R10*1), V7; \
	BUTTERFLY(V0, V1); BUTTERFLY(V2, V3); BUTTERFLY(V4, V5); BUTTERFLY(V6, V7); \
	BUTTERFLY(V0, V2); BUTTERFLY(V1, V3); BUTTERFLY(V4, V6); BUTTERFLY(V5, V7); \
	BUTTERFLY(V0, V4); BUTTERFLY(V1, V5); BUTTERFLY(V2, V6); BUTTERFLY(V3, V7); \
	VMOVUPS V0, (DI); VMOVUPS V1, (DI)(BX*1); VMOVUPS V2, (DI)(BX*2); VMOVUPS V3, (DI)(R8*1); \
	VMOVUPS V4, (DI)(BX*4); VMOVUPS V5, (DI)(R9*1); VMOVUPS V6, (DI)(R8*2); VMOVUPS V7, (DI)(R10*1); \
	EXTREME(VMINPS, V14); EXTREME(VMAXPS, V15); \
	ADDQ $(4*LANES), SI; ADDQ $(4*LANES), DI; SUBQ $(4*LANES), CX; JGT each; \
	SPREAD(VMINPS, V14, V0); SPREAD(VMAXPS, V15, V0); \
	VZEROUPPER

DATA infinities<>+0(SB)/4, $0x7f800000
DATA infinities<>+4(SB)/4, $0xff800000
GLOBL infinities<>(SB), RODATA|NOPTR, $8

// LEVELS sets v to the whole numbers for the floats at an offset from the place, with low in V14 and factor in V15.
#define LEVELS(offset, v) VMOVUPS offset(SI)(AX*4), v; VSUBPS V14, v, v; VMULPS V15, v, v; VCVTPS2DQ v, v

#include "textflag.h"

// These follow their plain versions in plain.go. SI is the row, CX its length and AX the place in it.

#define NEXT(loop) ADDQ $8, AX; CMPQ AX, CX; JLT loop

// SPREAD folds v's eight lanes with op, and leaves the result in all of them.
#define SPREAD(op, v, spare) \
	VPERM2F128 $1, v, v, spare; op spare, v, v; \
	VPERMILPS $0x4e, v, spare; op spare, v, v; \
	VPERMILPS $0xb1, v, spare; op spare, v, v

// CONSTANTS loads the nine numbers at BX into Y7 to Y15.
#define CONSTANTS \
	VBROADCASTSS 0(BX), Y7; VBROADCASTSS 4(BX), Y8; VBROADCASTSS 8(BX), Y9; \
	VBROADCASTSS 12(BX), Y10; VBROADCASTSS 16(BX), Y11; VBROADCASTSS 20(BX), Y12; \
	VBROADCASTSS 24(BX), Y13; VBROADCASTSS 28(BX), Y14; VBROADCASTSS 32(BX), Y15

// HORNER sets p to the polynomial in t whose coefficients are Y7 to Y12 and last, highest first.
#define HORNER(t, last, p) \
	VMOVAPS Y7, p; VFMADD213PS Y8, t, p; VFMADD213PS Y9, t, p; VFMADD213PS Y10, t, p; \
	VFMADD213PS Y11, t, p; VFMADD213PS Y12, t, p; VFMADD213PS last, t, p

// func geluWith(x []float32, constants *[9]float32)
TEXT ·geluWith(SB), NOSPLIT, $0-32
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	MOVQ constants+24(FP), BX
	CONSTANTS
	VXORPS Y6, Y6, Y6
	XORQ   AX, AX

each:
	VMOVUPS      (SI)(AX*4), Y0
	VSUBPS       Y0, Y6, Y1
	VMAXPS       Y0, Y1, Y1
	VMINPS       Y14, Y1, Y1 // t
	HORNER(Y1, Y13, Y2)
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VMAXPS       Y0, Y6, Y0
	VFNMADD231PS Y15, Y1, Y0
	VMOVUPS      Y0, (SI)(AX*4)
	NEXT(each)
	VZEROUPPER
	RET

// func softmaxWith(x []float32, constants *[9]float32)
TEXT ·softmaxWith(SB), NOSPLIT, $0-32
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	MOVQ constants+24(FP), BX
	CONSTANTS
	VMOVUPS (SI), Y6
	XORQ    AX, AX

top:
	VMAXPS (SI)(AX*4), Y6, Y6
	NEXT(top)
	SPREAD(VMAXPS, Y6, Y0)
	VXORPS Y5, Y5, Y5
	XORQ   AX, AX

exponentials:
	VMOVUPS      (SI)(AX*4), Y0
	VSUBPS       Y6, Y0, Y0
	VMAXPS       Y0, Y13, Y0
	VMULPS       Y14, Y0, Y1
	VCVTPS2DQ    Y1, Y1      // n
	VCVTDQ2PS    Y1, Y2
	VFNMADD231PS Y15, Y2, Y0 // r
	HORNER(Y0, Y12, Y2)
	VPSLLD       $23, Y1, Y1
	VPADDD       Y1, Y2, Y2
	VADDPS       Y2, Y5, Y5
	VMOVUPS      Y2, (SI)(AX*4)
	NEXT(exponentials)
	SPREAD(VADDPS, Y5, Y0)
	VDIVPS Y5, Y12, Y5
	XORQ   AX, AX

shares:
	VMULPS  (SI)(AX*4), Y5, Y0
	VMOVUPS Y0, (SI)(AX*4)
	NEXT(shares)
	VZEROUPPER
	RET

// func normalizeAVX2(x, scale, shift []float32, epsilon float32)
TEXT ·normalizeAVX2(SB), NOSPLIT, $0-76
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         scale_base+24(FP), BX
	MOVQ         shift_base+48(FP), DX
	VMOVQ        CX, X7
	VPBROADCASTD X7, Y7
	VCVTDQ2PS    Y7, Y7
	VXORPS       Y6, Y6, Y6
	XORQ         AX, AX

mean:
	VADDPS (SI)(AX*4), Y6, Y6
	NEXT(mean)
	SPREAD(VADDPS, Y6, Y0)
	VDIVPS Y7, Y6, Y6
	VXORPS Y5, Y5, Y5
	XORQ   AX, AX

variance:
	VSUBPS      (SI)(AX*4), Y6, Y0
	VFMADD231PS Y0, Y0, Y5
	NEXT(variance)
	SPREAD(VADDPS, Y5, Y0)
	VDIVPS  Y7, Y5, Y5
	VMOVSS  epsilon+72(FP), X0
	VBROADCASTSS X0, Y0
	VADDPS  Y0, Y5, Y5
	VSQRTPS Y5, Y5
	XORQ    AX, AX

each:
	VMOVUPS     (SI)(AX*4), Y0
	VSUBPS      Y6, Y0, Y0
	VDIVPS      Y5, Y0, Y0
	VMOVUPS     (BX)(AX*4), Y1
	VFMADD213PS (DX)(AX*4), Y1, Y0
	VMOVUPS     Y0, (SI)(AX*4)
	NEXT(each)
	VZEROUPPER
	RET

#include "textflag.h"

#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14
#define V15 Y15
#define LANES 8

#define SPREAD(op, v, spare) \
	VPERM2F128 $1, v, v, spare; op spare, v, v; \
	VPERMILPS $0x4e, v, spare; op spare, v, v; \
	VPERMILPS $0xb1, v, spare; op spare, v, v

#include "rows_amd64.h"

// func geluAVX2(x []float32)
TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	GELU
	RET

// func softmaxAVX2(x []float32)
TEXT ·softmaxAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	SOFTMAX
	RET

// func normalizeAVX2(x, standard, scale, shift []float32, epsilon float32)
TEXT ·normalizeAVX2(SB), NOSPLIT, $0-100
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         standard_base+24(FP), DI
	MOVQ         scale_base+48(FP), BX
	MOVQ         shift_base+72(FP), DX
	VBROADCASTSS epsilon+96(FP), V8
	NORMALIZE
	RET

// func rotateAVX2(out, x []float32) (low, high float32)
TEXT ·rotateAVX2(SB), NOSPLIT, $0-56
	MOVQ   out_base+0(FP), DI
	MOVQ   x_base+24(FP), SI
	MOVQ   x_len+32(FP), CX
	ROTATE
	VMOVSS X14, low+48(FP)
	VMOVSS X15, high+52(FP)
	RET

// func roundAVX2(levels []byte, x []float32, low, factor float32)
TEXT ·roundAVX2(SB), NOSPLIT, $0-56
	MOVQ         levels_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSS low+48(FP), V14
	VBROADCASTSS factor+52(FP), V15
	XORQ         AX, AX

each:
	LEVELS(0, Y0)
	LEVELS(32, Y1)
	VPACKSSDW    Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VPSHUFD      $0xd8, X0, X0 // packing works within each half
	VMOVDQU      X0, (DI)(AX*1)
	ADDQ         $LANES, AX
	NEXT(each)
	VZEROUPPER
	RET

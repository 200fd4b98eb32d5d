#include "textflag.h"

#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14
#define V15 Z15
#define LANES 16

#define SPREAD(op, v, spare) \
	VSHUFF32X4 $0x4e, v, v, spare; op spare, v, v; \
	VSHUFF32X4 $0xb1, v, v, spare; op spare, v, v; \
	VPERMILPS $0x4e, v, spare; op spare, v, v; \
	VPERMILPS $0xb1, v, spare; op spare, v, v

#include "rows_amd64.h"

// func geluAVX512(x []float32)
TEXT ·geluAVX512(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	GELU
	RET

// func softmaxAVX512(x []float32)
TEXT ·softmaxAVX512(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	SOFTMAX
	RET

// func normalizeAVX512(x, standard, scale, shift []float32, epsilon float32)
TEXT ·normalizeAVX512(SB), NOSPLIT, $0-100
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         standard_base+24(FP), DI
	MOVQ         scale_base+48(FP), BX
	MOVQ         shift_base+72(FP), DX
	VBROADCASTSS epsilon+96(FP), V8
	NORMALIZE
	RET

// func rotateAVX512(out, x []float32) (low, high float32)
TEXT ·rotateAVX512(SB), NOSPLIT, $0-56
	MOVQ   out_base+0(FP), DI
	MOVQ   x_base+24(FP), SI
	MOVQ   x_len+32(FP), CX
	ROTATE
	VMOVSS X14, low+48(FP)
	VMOVSS X15, high+52(FP)
	RET

// func roundAVX512(levels []byte, x []float32, low, factor float32)
TEXT ·roundAVX512(SB), NOSPLIT, $0-56
	MOVQ         levels_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSS low+48(FP), V14
	VBROADCASTSS factor+52(FP), V15
	XORQ         AX, AX

each:
	LEVELS(0, Z0)
	VPMOVDB Z0, X0
	VMOVDQU X0, (DI)(AX*1)
	NEXT(each)
	VZEROUPPER
	RET

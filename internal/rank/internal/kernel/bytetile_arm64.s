#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// These follow plainByteTile. R0 is the byteTile. V8 to V31 hold the tile, four registers a row, and V0 to V3 the
// weights, which R1 walks. R4 to R9 walk the rows of the levels.

#define CLEAR(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16
#define BEGIN \
	MOVD byteTile_depth(R0), R2; MOVD byteTile_weights(R0), R1; MOVD byteTile_levels(R0), R4; \
	ADD R2, R4, R5; ADD R2, R5, R6; ADD R2, R6, R7; ADD R2, R7, R8; ADD R2, R8, R9; \
	CLEAR(V8, V9, V10, V11); CLEAR(V12, V13, V14, V15); CLEAR(V16, V17, V18, V19); \
	CLEAR(V20, V21, V22, V23); CLEAR(V24, V25, V26, V27); CLEAR(V28, V29, V30, V31)

#define DOT_ROW(at, s) FMOVS.P 4(at), F4; SDOT(s, 0, 4); SDOT(s+1, 1, 4); SDOT(s+2, 2, 4); SDOT(s+3, 3, 4)

#define PAIRS(s, w) SMULL8(5, w, 4); SMULL8_HIGH(6, w, 4); ADDP16(5, 5, 6); SADALP16(s, 5)
#define PAIRS_ROW(at, s) VLD1R.P 4(at), [V4.S4]; PAIRS(s, 0); PAIRS(s+1, 1); PAIRS(s+2, 2); PAIRS(s+3, 3)

#define STEPS(ROW) \
step: \
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	ROW(R4, 8); ROW(R5, 12); ROW(R6, 16); ROW(R7, 20); ROW(R8, 24); ROW(R9, 28); \
	SUBS $4, R2; BNE step

// R4 walks out by R5, R6 base by R7, and R8 the ranges, whose zero and step go to V4 and V5.
// V0 to V3 hold the steps, and R9 points at the sums.
#define STORE(at, s, steps) \
	FMOVQ at(R6), F6; FMOVQ at(R9), F7; \
	SCVTF4(s, s); FMUL4(s, s, steps); FMLA4(6, s, 5); FMLA4(6, 7, 4); \
	FMOVQ F6, at(R4)
#define STORE_ROW(s) \
	VLD2R.P 8(R8), [V4.S4, V5.S4]; \
	STORE(0, s, 0); STORE(16, s+1, 1); STORE(32, s+2, 2); STORE(48, s+3, 3); \
	ADD R5<<2, R4; ADD R7<<2, R6
#define FINISH \
	MOVD byteTile_out(R0), R4; MOVD (byteTile_out+Matrix_Stride)(R0), R5; \
	MOVD byteTile_base(R0), R6; MOVD (byteTile_base+Matrix_Stride)(R0), R7; \
	MOVD byteTile_ranges(R0), R8; MOVD byteTile_sums(R0), R9; \
	MOVD byteTile_steps(R0), R1; VLD1 (R1), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	STORE_ROW(8); STORE_ROW(12); STORE_ROW(16); STORE_ROW(20); STORE_ROW(24); STORE_ROW(28)

// func byteTileDot(t *byteTile)
TEXT ·byteTileDot(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	BEGIN
	STEPS(DOT_ROW)
	FINISH
	RET

// func byteTileNEON(t *byteTile)
TEXT ·byteTileNEON(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	BEGIN
	STEPS(PAIRS_ROW)
	FINISH
	RET

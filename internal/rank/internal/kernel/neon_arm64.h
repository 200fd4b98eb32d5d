// Vector instructions that Go's assembler lacks, and two that it has, in the same form. They take registers' numbers,
// the destination first as in Arm's manual, and work on four 32-bit lanes unless a comment says otherwise.

#define OP(code, d, n, m) WORD $(code + ((m)<<16) + ((n)<<5) + (d))

#define FADD4(d, n, m) OP(0x4e20d400, d, n, m)
#define FSUB4(d, n, m) OP(0x4ea0d400, d, n, m)
#define FMUL4(d, n, m) OP(0x6e20dc00, d, n, m)
#define FDIV4(d, n, m) OP(0x6e20fc00, d, n, m)
#define FMAX4(d, n, m) OP(0x4e20f400, d, n, m)
#define FMIN4(d, n, m) OP(0x4ea0f400, d, n, m)
#define FMLA4(d, n, m) OP(0x4e20cc00, d, n, m)
#define FMLS4(d, n, m) OP(0x4ea0cc00, d, n, m)
#define FABS4(d, n) OP(0x4ea0f800, d, n, 0)
#define FSQRT4(d, n) OP(0x6ea1f800, d, n, 0)
#define SCVTF4(d, n) OP(0x4e21d800, d, n, 0)
#define FCVTNS4(d, n) OP(0x4e21a800, d, n, 0)

// These fold v's lanes, and leave the result in all of them: FADDP, FMAXP and FMINP, twice.
#define SPREAD_SUM(v) OP(0x6e20d400, v, v, v); OP(0x6e20d400, v, v, v)
#define SPREAD_MAX(v) OP(0x6e20f400, v, v, v); OP(0x6e20f400, v, v, v)
#define SPREAD_MIN(v) OP(0x6ea0f400, v, v, v); OP(0x6ea0f400, v, v, v)

// SDOT d.4S, n.16B, m.4B[0]
#define SDOT(d, n, m) OP(0x4f80e000, d, n, m)

// From bytes to 16 bits, within 16 bits, and from 16 bits to 32.
#define SMULL8(d, n, m) OP(0x0e20c000, d, n, m)
#define SMULL8_HIGH(d, n, m) OP(0x4e20c000, d, n, m)
#define ADDP16(d, n, m) OP(0x4e60bc00, d, n, m)
#define SADALP16(d, n) OP(0x4e606800, d, n, 0)

#include "textflag.h"

#define SIXTEEN(name, eight) \
	DATA name<>+0(SB)/8, $eight \
	DATA name<>+8(SB)/8, $eight \
	GLOBL name<>(SB), RODATA|NOPTR, $16

SIXTEEN(quote, 0x2222222222222222)
SIXTEEN(lf, 0x0a0a0a0a0a0a0a0a)
SIXTEEN(cr, 0x0d0d0d0d0d0d0d0d)
SIXTEEN(comma, 0x2c2c2c2c2c2c2c2c)

// MARK gives each register a bit for each of 16 bytes.
#define MARK(offset, stops, commas, wide) \
	MOVOU    offset(SI)(DI*1), X0 \
	PMOVMSKB X0, wide \
	MOVO     X0, X1 \
	MOVO     X0, X2 \
	MOVO     X0, X3 \
	PCMPEQB  quote<>(SB), X1 \
	PCMPEQB  lf<>(SB), X2 \
	PCMPEQB  cr<>(SB), X3 \
	POR      X2, X1 \
	POR      X3, X1 \
	PMOVMSKB X1, stops \
	PCMPEQB  comma<>(SB), X0 \
	PMOVMSKB X0, commas

#define JOIN(high, low) \
	SHLL $16, high \
	ORL  high, low

// func skim(buf *byte, from int) (stop, commas int, wide uint64)
TEXT ·skim(SB), NOSPLIT, $0-40
	MOVQ buf+0(FP), SI
	MOVQ from+8(FP), DI
	XORL R11, R11
	XORL R12, R12

next:
	MARK(0, AX, BX, CX)
	MARK(16, R8, R9, R10)
	JOIN(R8, AX)
	JOIN(R9, BX)
	JOIN(R10, CX)
	TESTL AX, AX
	JNZ   found
	POPCNTL BX, BX
	ADDQ  BX, R11
	ORL   CX, R12
	ADDQ  $32, DI
	JMP   next

found:
	LEAL -1(AX), DX
	XORL AX, DX
	TZCNTL AX, AX
	ADDQ AX, DI
	ANDL DX, BX
	ANDL DX, CX
	POPCNTL BX, BX
	ADDQ BX, R11
	ORL  CX, R12
	MOVQ DI, stop+16(FP)
	MOVQ R11, commas+24(FP)
	MOVQ R12, wide+32(FP)
	RET

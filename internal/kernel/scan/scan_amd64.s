//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each white space character, at the index of its low nibble.
DATA spaces<>+0(SB)/8, $0x0000000000000020
DATA spaces<>+8(SB)/8, $0x00000d00000a0900
GLOBL spaces<>(SB), RODATA|NOPTR, $16

DATA backslash<>+0(SB)/1, $0x5c
GLOBL backslash<>(SB), RODATA|NOPTR, $1

// STOPS sets a bit of mask for each byte of x that is in the class. It
// overwrites x, t and u.
#define STOPS(x, t, u, table, bias, limit, slash, mask) \
	VPSHUFB   x, table, t; \
	VPCMPEQB  x, t, t;     \
	VPCMPEQB  x, slash, u; \
	VPXOR     x, bias, x;  \
	VPCMPGTB  x, limit, x; \
	VPOR      t, u, t;     \
	VPOR      t, x, x;     \
	VPMOVMSKB x, mask

// Both routines end with a block that overlaps the one before it, so that they
// never read past the input.

// func textAVX2(p *byte, n int, c *vectorClass) int
TEXT ·textAVX2(SB), NOSPLIT, $0-32
	MOVQ           p+0(FP), SI
	MOVQ           n+8(FP), CX
	MOVQ           c+16(FP), DX
	VBROADCASTI128 vectorClass_byLowNibble(DX), Y4
	VPBROADCASTB   vectorClass_bias(DX), Y5
	VPBROADCASTB   vectorClass_limit(DX), Y6
	VPBROADCASTB   backslash<>(SB), Y7
	XORL           AX, AX
	MOVQ           CX, DI
	SUBQ           $32, DI             // where the last block starts
	JLT            halves

block:
	VMOVDQU (SI)(AX*1), Y0
	STOPS(Y0, Y1, Y2, Y4, Y5, Y6, Y7, BX)
	TESTL   BX, BX
	JNZ     found
	CMPQ    AX, DI
	JEQ     none
	ADDQ    $32, AX
	CMPQ    AX, DI
	CMOVQGT DI, AX
	JMP     block

halves:
	VMOVDQU (SI), X0
	STOPS(X0, X1, X2, X4, X5, X6, X7, BX)
	TESTL   BX, BX
	JNZ     found
	LEAQ    -16(CX), AX
	VMOVDQU (SI)(AX*1), X0
	STOPS(X0, X1, X2, X4, X5, X6, X7, BX)
	TESTL   BX, BX
	JZ      none

found:
	TZCNTL BX, BX
	LEAQ   (AX)(BX*1), CX

none:
	VZEROUPPER
	MOVQ CX, ret+24(FP)
	RET

// func spaceAVX2(p *byte, n int) int
TEXT ·spaceAVX2(SB), NOSPLIT, $0-24
	MOVQ           p+0(FP), SI
	MOVQ           n+8(FP), CX
	VBROADCASTI128 spaces<>(SB), Y4
	XORL           AX, AX
	LEAQ           -32(CX), DI

block:
	VMOVDQU   (SI)(AX*1), Y0
	VPSHUFB   Y0, Y4, Y1
	VPCMPEQB  Y0, Y1, Y1
	VPMOVMSKB Y1, BX
	XORL      $-1, BX
	JNZ       found
	CMPQ      AX, DI
	JEQ       none
	ADDQ      $32, AX
	CMPQ      AX, DI
	CMOVQGT   DI, AX
	JMP       block

found:
	TZCNTL BX, BX
	LEAQ   (AX)(BX*1), CX

none:
	VZEROUPPER
	MOVQ CX, ret+16(FP)
	RET

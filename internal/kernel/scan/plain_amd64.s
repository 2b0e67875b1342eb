//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func unicodeAVX2(p *byte, n int, c *vectorClass, r *unicodeRules) int
TEXT ·unicodeAVX2(SB), NOSPLIT, $0-40
	MOVQ    p+0(FP), SI
	MOVQ    n+8(FP), CX
	MOVQ    c+16(FP), DI
	MOVQ    r+24(FP), DX
	VMOVDQU vectorClass_byLowNibble(DI), X8
	VMOVDQU unicodeRules_firstHigh(DX), X9
	VMOVDQU unicodeRules_firstLow(DX), X10
	VMOVDQU unicodeRules_secondHigh(DX), X11
	VMOVDQU unicodeRules_nibble(DX), X12
	VMOVDQU unicodeRules_space(DX), X13
	VPXOR   X14, X14, X14
	VPXOR   X0, X0, X0
	XORL    AX, AX
	SUBQ    $16, CX
	JLT     done

block:
	// X0 is this block; X1, X2 and X3 lag it by one, two and three bytes.
	VMOVDQA  X0, X3
	VMOVDQU  (SI)(AX*1), X0
	VPALIGNR $15, X3, X0, X1
	VPALIGNR $14, X3, X0, X2
	VPALIGNR $13, X3, X0, X3

	// X4 gathers a non-zero byte for each fault. First, the rules for pairs.
	VPSRLW  $4, X1, X4
	VPAND   X12, X4, X4
	VPSHUFB X4, X9, X4
	VPAND   X12, X1, X5
	VPSHUFB X5, X10, X5
	VPSRLW  $4, X0, X6
	VPAND   X12, X6, X6
	VPSHUFB X6, X11, X6
	VPAND   X5, X4, X4
	VPAND   X6, X4, X4

	// Two tails in a row must be just where a longer sequence needs them.
	VPSUBUSB unicodeRules_third(DX), X2, X5
	VPSUBUSB unicodeRules_fourth(DX), X3, X6
	VPOR     X5, X6, X5
	VPAND    unicodeRules_top(DX), X5, X5
	VPXOR    X5, X4, X4

	// U+2028 and U+2029.
	VPOR     unicodeRules_one(DX), X0, X5
	VPCMPEQB unicodeRules_a9(DX), X5, X5
	VPCMPEQB unicodeRules_top(DX), X1, X1
	VPCMPEQB unicodeRules_e2(DX), X2, X2
	VPAND    X1, X2, X1
	VPAND    X1, X5, X5
	VPOR     X5, X4, X4

	// The ASCII bytes of the class.
	VPSHUFB  X0, X8, X5
	VPCMPEQB X0, X5, X5
	VPCMPEQB unicodeRules_backslash(DX), X0, X6
	VPSUBUSB X0, X13, X7
	VPOR     X5, X6, X5
	VPOR     X7, X4, X4
	VPOR     X5, X4, X4

	VPCMPEQB  X14, X4, X4
	VPMOVMSKB X4, BX
	XORL      $0xffff, BX
	JNZ       found
	ADDQ      $16, AX
	CMPQ      AX, CX
	JLE       block
	JMP       done

found:
	TZCNTL BX, BX
	ADDQ   BX, AX

done:
	MOVQ AX, ret+32(FP)
	RET

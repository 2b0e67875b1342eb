//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func unicodeAVX2(p *byte, n int, c *vectorClass, r *unicodeRules) int
TEXT ·unicodeAVX2(SB), NOSPLIT, $0-40
	MOVQ           p+0(FP), SI
	MOVQ           n+8(FP), CX
	MOVQ           c+16(FP), DI
	MOVQ           r+24(FP), DX
	VBROADCASTI128 vectorClass_byLowNibble(DI), Y8
	VMOVDQU        unicodeRules_firstHigh(DX), Y9
	VMOVDQU        unicodeRules_firstLow(DX), Y10
	VMOVDQU        unicodeRules_secondHigh(DX), Y11
	VMOVDQU        unicodeRules_nibble(DX), Y12
	VMOVDQU        unicodeRules_space(DX), Y13
	VPXOR          Y14, Y14, Y14
	VPXOR          Y0, Y0, Y0
	XORL           AX, AX
	SUBQ           $32, CX // where the last block starts
	JGE            block

	// Half a block is filled up with spaces.
	CMPQ        CX, $-16
	JLT         done
	MOVQ        $-16, CX
	VMOVDQA     Y0, Y3
	VINSERTI128 $0, (SI), Y13, Y0
	JMP         check

block:
	VMOVDQA Y0, Y3
	VMOVDQU (SI)(AX*1), Y0

check:
	// Y0 is this block; Y1, Y2 and Y3 lag it by one, two and three bytes.
	VPERM2I128 $0x21, Y0, Y3, Y3
	VPALIGNR   $15, Y3, Y0, Y1
	VPALIGNR   $14, Y3, Y0, Y2
	VPALIGNR   $13, Y3, Y0, Y3

	// Y4 gathers a non-zero byte for each fault. First, the rules for pairs.
	VPSRLW  $4, Y1, Y4
	VPAND   Y12, Y4, Y4
	VPSHUFB Y4, Y9, Y4
	VPAND   Y12, Y1, Y5
	VPSHUFB Y5, Y10, Y5
	VPSRLW  $4, Y0, Y6
	VPAND   Y12, Y6, Y6
	VPSHUFB Y6, Y11, Y6
	VPAND   Y5, Y4, Y4
	VPAND   Y6, Y4, Y4

	// Two tails in a row must be just where a longer sequence needs them.
	VPSUBUSB unicodeRules_third(DX), Y2, Y5
	VPSUBUSB unicodeRules_fourth(DX), Y3, Y6
	VPOR     Y5, Y6, Y5
	VPAND    unicodeRules_top(DX), Y5, Y5
	VPXOR    Y5, Y4, Y4

	// U+2028 and U+2029.
	VPOR     unicodeRules_one(DX), Y0, Y5
	VPCMPEQB unicodeRules_a9(DX), Y5, Y5
	VPCMPEQB unicodeRules_top(DX), Y1, Y1
	VPCMPEQB unicodeRules_e2(DX), Y2, Y2
	VPAND    Y1, Y2, Y1
	VPAND    Y1, Y5, Y5
	VPOR     Y5, Y4, Y4

	// The ASCII bytes of the class.
	VPSHUFB  Y0, Y8, Y5
	VPCMPEQB Y0, Y5, Y5
	VPCMPEQB unicodeRules_backslash(DX), Y0, Y6
	VPSUBUSB Y0, Y13, Y7
	VPOR     Y5, Y6, Y5
	VPOR     Y7, Y4, Y4
	VPOR     Y5, Y4, Y4

	VPCMPEQB  Y14, Y4, Y4
	VPMOVMSKB Y4, BX
	XORL      $-1, BX
	JNZ       found
	ADDQ      $32, AX
	CMPQ      AX, CX
	JLE       block

	// The last block overlaps the one before it, and needs the bytes that precede it.
	CMPQ         CX, $4
	JLT          short
	CMPQ         AX, n+8(FP)
	JEQ          done
	MOVQ         CX, AX
	VPBROADCASTD -4(SI)(AX*1), Y0
	JMP          block

found:
	TZCNTL BX, BX
	ADDQ   BX, AX

short:
	// Nothing is known past half a block, if that is all that was read.
	TESTQ   CX, CX
	JGE     done
	MOVL    $16, BX
	CMPQ    AX, BX
	CMOVQGT BX, AX

done:
	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET

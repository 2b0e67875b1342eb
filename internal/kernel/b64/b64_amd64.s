//go:build !purego

#include "textflag.h"

// Both routines follow Muła and Lemire, "Faster Base64 Encoding and Decoding Using AVX2
// Instructions". They need a whole block, and end with one that overlaps the one before
// it, so that they touch nothing past their groups.

// EACH sets every 32 bits of y to the constant c. The lower half of y is x.
#define EACH(c, x, y) \
	MOVL         $c, DX; \
	VMOVD        DX, x;  \
	VPBROADCASTD x, y

// The bytes 1, 0, 2, 1 of each group. The upper half is loaded 4 bytes early.
DATA spread<>+0(SB)/8, $0x0405030401020001
DATA spread<>+8(SB)/8, $0x0a0b090a07080607
DATA spread<>+16(SB)/8, $0x0809070805060405
DATA spread<>+24(SB)/8, $0x0e0f0d0e0b0c0a0b
GLOBL spread<>(SB), RODATA|NOPTR, $32

// What makes a character of a value in each range: a-z, the ten digits, +, / and A-Z.
DATA toText<>+0(SB)/8, $0xfcfcfcfcfcfcfc47
DATA toText<>+8(SB)/8, $0x000041f0edfcfcfc
GLOBL toText<>(SB), RODATA|NOPTR, $16

// func encodeAVX2(dst, src *byte, groups int)
TEXT ·encodeAVX2(SB), NOSPLIT, $0-24
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           groups+16(FP), CX
	SUBQ           $8, CX            // where the last block starts
	VMOVDQU        spread<>(SB), Y4
	VBROADCASTI128 toText<>(SB), Y5
	EACH(0x0fc0fc00, X6, Y6)
	EACH(0x04000040, X7, Y7)
	EACH(0x003f03f0, X8, Y8)
	EACH(0x01000010, X9, Y9)
	EACH(0x33333333, X10, Y10)
	EACH(0x1a1a1a1a, X11, Y11)
	EACH(0x0d0d0d0d, X12, Y12)
	XORL           AX, AX

block:
	LEAQ        (AX)(AX*2), BX
	VMOVDQU     (SI)(BX*1), X0
	VINSERTI128 $1, 8(SI)(BX*1), Y0, Y0
	VPSHUFB     Y4, Y0, Y0

	// Two multiplications shift each 6 bits into a byte of their own.
	VPAND    Y6, Y0, Y1
	VPMULHUW Y7, Y1, Y1
	VPAND    Y8, Y0, Y0
	VPMULLW  Y9, Y0, Y0
	VPOR     Y1, Y0, Y0

	// The range of a value is how far it is above 51, or 13 if it is below 26.
	VPSUBUSB Y10, Y0, Y1
	VPCMPGTB Y0, Y11, Y2
	VPAND    Y12, Y2, Y2
	VPOR     Y2, Y1, Y1
	VPSHUFB  Y1, Y5, Y1
	VPADDB   Y1, Y0, Y0
	VMOVDQU  Y0, (DI)(AX*4)

	CMPQ    AX, CX
	JEQ     done
	ADDQ    $8, AX
	CMPQ    AX, CX
	CMOVQGT CX, AX
	JMP     block

done:
	VZEROUPPER
	RET

// For each low nibble, a bit for each high nibble with which it is in the alphabet.
DATA alphabet<>+0(SB)/8, $0xf8f8f8f8f8f8f8a8
DATA alphabet<>+8(SB)/8, $0x5450505054f0f8f8
GLOBL alphabet<>(SB), RODATA|NOPTR, $16

// That bit, by high nibble.
DATA bitOf<>+0(SB)/8, $0x8040201008040201
DATA bitOf<>+8(SB)/8, $0x0000000000000000
GLOBL bitOf<>(SB), RODATA|NOPTR, $16

// What makes a value of a character, by high nibble. The slash is moved from 2 to 1.
DATA toValue<>+0(SB)/8, $0xb9b9bfbf04131000
DATA toValue<>+8(SB)/8, $0x0000000000000000
GLOBL toValue<>(SB), RODATA|NOPTR, $16

// The low three bytes of each 32 bits, highest first.
DATA gather<>+0(SB)/8, $0x090a040506000102
DATA gather<>+8(SB)/8, $0xffffffff0c0d0e08
GLOBL gather<>(SB), RODATA|NOPTR, $16

// func decodeAVX2(dst, src *byte, groups int) (done int)
TEXT ·decodeAVX2(SB), NOSPLIT, $0-32
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           groups+16(FP), CX
	SUBQ           $8, CX             // where the last block starts
	VBROADCASTI128 alphabet<>(SB), Y4
	VBROADCASTI128 bitOf<>(SB), Y5
	VBROADCASTI128 toValue<>(SB), Y6
	VBROADCASTI128 gather<>(SB), Y7
	EACH(0x0f0f0f0f, X8, Y8)
	EACH(0x2f2f2f2f, X9, Y9)
	EACH(0x01400140, X10, Y10)
	EACH(0x00011000, X11, Y11)
	VPXOR          Y12, Y12, Y12
	XORL           AX, AX

block:
	VMOVDQU   (SI)(AX*4), Y0
	VPSRLW    $4, Y0, Y1
	VPAND     Y8, Y1, Y1
	VPSHUFB   Y0, Y4, Y2
	VPSHUFB   Y1, Y5, Y3
	VPAND     Y3, Y2, Y2
	VPCMPEQB  Y12, Y2, Y2
	VPMOVMSKB Y2, BX
	TESTL     BX, BX
	JNZ       done

	VPCMPEQB Y9, Y0, Y2
	VPADDB   Y2, Y1, Y1
	VPSHUFB  Y1, Y6, Y1
	VPADDB   Y1, Y0, Y0

	// Join the values in pairs, and the pairs in groups.
	VPMADDUBSW Y10, Y0, Y0
	VPMADDWD   Y11, Y0, Y0
	VPSHUFB    Y7, Y0, Y0

	// Each half has 12 bytes.
	LEAQ         (AX)(AX*2), BX
	VEXTRACTI128 $1, Y0, X1
	VMOVDQU      X0, (DI)(BX*1)
	VMOVQ        X1, 12(DI)(BX*1)
	VPEXTRD      $2, X1, 20(DI)(BX*1)

	ADDQ    $8, AX
	CMPQ    AX, groups+16(FP)
	JEQ     done
	CMPQ    AX, CX
	CMOVQGT CX, AX
	JMP     block

done:
	VZEROUPPER
	MOVQ AX, done+24(FP)
	RET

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

// The class HTML as three vectors: byLowNibble, limit and the backslash.
DATA html<>+0(SB)/8, $0x0026000000220000
DATA html<>+8(SB)/8, $0x003e003c00000000
DATA html<>+16(SB)/8, $0x2020202020202020
DATA html<>+24(SB)/8, $0x2020202020202020
DATA html<>+32(SB)/8, $0x5c5c5c5c5c5c5c5c
DATA html<>+40(SB)/8, $0x5c5c5c5c5c5c5c5c
GLOBL html<>(SB), RODATA|NOPTR, $48

// MARK sets the top bit of each byte of X0 that is in the class HTML.
#define MARK \
	VPSHUFB  X0, X4, X1;            \
	VPCMPEQB X0, X1, X1;            \
	VPCMPEQB html<>+32(SB), X0, X2; \
	VPCMPGTB X0, X5, X0;            \
	VPOR     X1, X2, X1;            \
	VPOR     X1, X0, X0

// Copy covers a short string with a head and a tail that overlap.
//
// func Copy(to *byte, s string) bool
TEXT ·Copy(SB), NOSPLIT, $0-25
	CMPB    ·hasAVX2(SB), $0
	JEQ     portable
	MOVQ    to+0(FP), DI
	MOVQ    s_base+8(FP), SI
	MOVQ    s_len+16(FP), CX
	VMOVDQU html<>+0(SB), X4
	VMOVDQU html<>+16(SB), X5
	CMPQ    CX, $8
	JLT     under8
	CMPQ    CX, $16
	JGT     over16
	VMOVQ   (SI), X0
	VMOVHPS -8(SI)(CX*1), X0, X0
	VMOVQ   X0, (DI)
	VMOVHPS X0, -8(DI)(CX*1)

check:
	MARK
	VPMOVMSKB X0, AX
	TESTL     AX, AX
	SETEQ     ret+24(FP)
	RET

under8:
	CMPQ         CX, $4
	JLT          under4
	MOVL         -4(SI)(CX*1), AX
	VPBROADCASTD (SI), X0
	VMOVD        X0, (DI)
	MOVL         AX, -4(DI)(CX*1)
	VPINSRD      $1, AX, X0, X0
	JMP          check

under4:
	VMOVDQA X5, X0             // spaces, which are plain
	TESTQ   CX, CX
	JZ      check
	MOVQ    CX, DX
	SHRQ    $1, DX
	VPINSRB $0, (SI), X0, X0
	VPINSRB $1, (SI)(DX*1), X0, X0
	VPINSRB $2, -1(SI)(CX*1), X0, X0
	VPEXTRB $0, X0, (DI)
	VPEXTRB $1, X0, (DI)(DX*1)
	VPEXTRB $2, X0, -1(DI)(CX*1)
	JMP     check

over16:
	VMOVDQU (SI), X0
	VMOVDQU X0, (DI)
	MARK
	VMOVDQA X0, X3

backward:
	VMOVDQU   -16(SI)(CX*1), X0
	VMOVDQU   X0, -16(DI)(CX*1)
	MARK
	VPOR      X0, X3, X3
	SUBQ      $16, CX
	CMPQ      CX, $16
	JGT       backward
	VPMOVMSKB X3, AX
	TESTL     AX, AX
	SETEQ     ret+24(FP)
	RET

portable:
	JMP ·copyWords(SB)

// The class ASCII as three vectors: the quote, the backslash and the limit.
DATA ascii<>+0(SB)/8, $0x2222222222222222
DATA ascii<>+8(SB)/8, $0x2222222222222222
DATA ascii<>+16(SB)/8, $0x5c5c5c5c5c5c5c5c
DATA ascii<>+24(SB)/8, $0x5c5c5c5c5c5c5c5c
DATA ascii<>+32(SB)/8, $0x2020202020202020
DATA ascii<>+40(SB)/8, $0x2020202020202020
GLOBL ascii<>(SB), RODATA|NOPTR, $48

// HALF sets a bit of mask for each of the 16 bytes at from that is in the class ASCII.
#define HALF(from, mask) \
	MOVOU    from, X0; \
	MOVO     X6, X2;   \
	PCMPGTB  X0, X2;   \
	MOVO     X0, X1;   \
	PCMPEQB  X4, X0;   \
	PCMPEQB  X5, X1;   \
	POR      X2, X0;   \
	POR      X1, X0;   \
	PMOVMSKB X0, mask

// Head needs only SSE2, which every amd64 has.
//
// func Head(b *[HeadSize]byte) int
TEXT ·Head(SB), NOSPLIT, $0-16
	MOVQ  b+0(FP), SI
	MOVOU ascii<>+0(SB), X4
	MOVOU ascii<>+16(SB), X5
	MOVOU ascii<>+32(SB), X6
	HALF(0(SI), AX)
	HALF(16(SI), BX)
	SHLL  $16, BX
	ORL   BX, AX
	BTSQ  $32, AX
	BSFQ  AX, AX
	MOVQ  AX, ret+8(FP)
	RET

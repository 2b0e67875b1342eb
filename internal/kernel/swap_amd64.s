//go:build !purego

#include "textflag.h"

// From this many bytes an aligned dst is written past the cache, which spares
// reading each line first.
#define BEYOND_CACHE (2<<20)

// SHUFFLE128 does 128 bytes, and borrows if there are not as many again.
#define SHUFFLE128(STORE) \
	VMOVDQU (SI), Y0     \
	VMOVDQU 32(SI), Y1   \
	VMOVDQU 64(SI), Y2   \
	VMOVDQU 96(SI), Y3   \
	VPSHUFB Y4, Y0, Y0   \
	VPSHUFB Y4, Y1, Y1   \
	VPSHUFB Y4, Y2, Y2   \
	VPSHUFB Y4, Y3, Y3   \
	STORE   Y0, (DI)     \
	STORE   Y1, 32(DI)   \
	STORE   Y2, 64(DI)   \
	STORE   Y3, 96(DI)   \
	ADDQ    $128, SI     \
	ADDQ    $128, DI     \
	SUBQ    $128, CX

// func shuffleVectors(dst, src *byte, n int, order *[16]byte)
// Requires: AVX2
TEXT ·shuffleVectors(SB), NOSPLIT, $0-32
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           n+16(FP), CX
	MOVQ           order+24(FP), AX
	VBROADCASTI128 (AX), Y4
	SUBQ           $128, CX
	JB             rest
	CMPQ           CX, $BEYOND_CACHE
	JB             cached
	TESTQ          $31, DI
	JNZ            cached

streamed:
	SHUFFLE128(VMOVNTDQ)
	JAE streamed
	SFENCE
	JMP rest

	PCALIGN $32

cached:
	SHUFFLE128(VMOVDQU)
	JAE cached

rest:
	ADDQ $128, CX
	JZ   done

narrow:
	VMOVDQU (SI), X0
	VPSHUFB X4, X0, X0
	VMOVDQU X0, (DI)
	ADDQ    $16, SI
	ADDQ    $16, DI
	SUBQ    $16, CX
	JNZ     narrow

done:
	VZEROUPPER
	RET

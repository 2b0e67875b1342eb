//go:build !purego

#include "textflag.h"

// func shuffleVectors(dst, src *byte, n int, order *[16]byte)
TEXT ·shuffleVectors(SB), NOSPLIT, $0-32
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD n+16(FP), R2
	MOVD order+24(FP), R3
	VLD1 (R3), [V4.B16]
	SUBS $64, R2
	BLO  rest

wide:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VTBL   V4.B16, [V0.B16], V0.B16
	VTBL   V4.B16, [V1.B16], V1.B16
	VTBL   V4.B16, [V2.B16], V2.B16
	VTBL   V4.B16, [V3.B16], V3.B16
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	SUBS   $64, R2
	BHS    wide

rest:
	ADDS $64, R2
	BEQ  done

narrow:
	VLD1.P 16(R1), [V0.B16]
	VTBL   V4.B16, [V0.B16], V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R2
	BNE    narrow

done:
	RET

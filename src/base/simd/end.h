// Ends the scope of an instruction set's header.
#undef WK_ISA
#undef WK_LANES
#undef WK_TARGET

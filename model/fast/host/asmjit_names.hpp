// asmjit, whose version 1.18 respelt its functions.
#pragma once

#include <asmjit/core.h>

#if ASMJIT_LIBRARY_VERSION >= 0x011200
#define LC3_SPELT(before, since) since
#else
#define LC3_SPELT(before, since) before
#endif

// Stands in for libicudata, whose locales and collations would triple the program's size.
#include <unicode/utypes.h>

#define DIAG_QUOTE(name) #name
#define DIAG_SYMBOL(name) DIAG_QUOTE(name)

// clang-format off
asm(".pushsection .rodata\n"
    ".balign 16\n"
    ".globl " DIAG_SYMBOL(U_ICUDATA_ENTRY_POINT) "\n"
    DIAG_SYMBOL(U_ICUDATA_ENTRY_POINT) ":\n"
    ".incbin \"" ICU_CONVERTERS "\"\n"
    ".popsection\n");
// clang-format on

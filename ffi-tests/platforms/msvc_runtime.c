/* The static part of MSVC's runtime, as far as a Rust DLL needs it. MinGW compiles it. */

#include <windows.h>

int _fltused;

/* A panic is thrown as a C++ exception, whose type points at this table and is matched by name alone. */
const void* const type_info_table __asm__("\"??_7type_info@@6B@\"") = NULL;

/* The stack probe. GCC's takes the same register and has the same effect. */
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");

/* The loader finds thread-local data and its callbacks between these marks, since the linker sorts sections by name. */
#define IN_SECTION(name) __attribute__((section(name), used))
IN_SECTION(".tls") static char data_start;
IN_SECTION(".tls$ZZZ") static char data_end;
IN_SECTION(".CRT$XLA") static const PIMAGE_TLS_CALLBACK before_callbacks = NULL;
IN_SECTION(".CRT$XLZ") static const PIMAGE_TLS_CALLBACK after_callbacks = NULL;

ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&data_start,
    .EndAddressOfRawData = (ULONG_PTR)&data_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&before_callbacks + 1),
};

BOOL WINAPI _DllMainCRTStartup(HINSTANCE module, DWORD reason, void* reserved) {
    (void)module, (void)reason, (void)reserved;
    return TRUE;
}

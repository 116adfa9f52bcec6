#include "platform/program.hpp"

#include <fcntl.h>
#include <io.h>
#include <winsock2.h>
// These need the one above.
#include <mmsystem.h>
#include <psapi.h>

namespace ilk {

/// Arguments and the environment are UTF-8 already, by program.manifest.
void prepare_program() {
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    timeBeginPeriod(1);

    const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode)) SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Windows has neither those signals nor that limit.
void survive_failed_writes() {}
void allow_many_sockets() {}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

void give_back_free_memory() {}

std::size_t peak_memory_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

/// Here SO_REUSEADDR would let a second server take the port.
void reserve_listening_port(std::intptr_t socket) {
    const BOOL on = TRUE;
    setsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
               reinterpret_cast<const char*>(&on), sizeof on);
}

void stop_listening(std::intptr_t socket) {
    closesocket(static_cast<SOCKET>(socket));
}

}  // namespace ilk

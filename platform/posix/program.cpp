#include "platform/program.hpp"

#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tuple>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ilk {

void prepare_program() {}

void survive_failed_writes() {
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

void allow_many_sockets() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::size_t peak_memory_bytes() {
#ifdef __APPLE__
    constexpr std::size_t unit = 1;
#else
    constexpr std::size_t unit = 1024;
#endif
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * unit;
}

void reserve_listening_port(std::intptr_t socket) {
    const int on = 1;
    setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

void stop_listening(std::intptr_t socket) {
    shutdown(static_cast<int>(socket), SHUT_RDWR);
}

void give_back_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

}  // namespace ilk

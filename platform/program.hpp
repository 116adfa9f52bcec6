#pragma once

// What a whole program asks of its system. No library that games load calls these.

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <optional>

namespace ilk {

#ifdef _WIN32
/// Ctrl-C, and Ctrl-Break, which is what one program can send to another.
inline constexpr std::array stop_signals{SIGINT, SIGTERM, SIGBREAK};
inline constexpr std::optional<int> reload_signal;
#else
inline constexpr std::array stop_signals{SIGINT, SIGTERM};
inline constexpr std::optional<int> reload_signal = SIGHUP;
#endif

/// First in main(): output is UTF-8 with plain line ends, and sleeps are good to a millisecond.
void prepare_program();
/// A closed pipe and a file size limit become errors of one write, and not the end of the program.
void survive_failed_writes();
/// Raises the limit on open files as far as it may go: each client has a socket.
void allow_many_sockets();
[[nodiscard]] bool is_terminal(std::FILE* stream);
/// Hands the system what has been freed, which after a large load is most of what the program holds.
void give_back_free_memory();
/// The most that the program has had resident.
[[nodiscard]] std::size_t peak_memory_bytes();

/// Before binding: no other listener may share the port, and a restart need not wait for it.
void reserve_listening_port(std::intptr_t socket);
/// Makes another thread's accept() fail, now or when it comes to call it.
void stop_listening(std::intptr_t socket);

}  // namespace ilk
